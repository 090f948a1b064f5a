"""No command destroys what it was meant to protect."""

import os
import shutil

import psutil
import pytest


from harness import FIXTURES, ORDINARY_USER, deciding, is_worker, wait_for
from ladders import enter, make_ladder
from links import dead_links
from webclient import Web

KEEPERS = [["prune"], ["backup", "saved.db"], ["site", "public"], ["verify", "--all"]]
READERS = [["matches"], ["bots"], ["leaderboard"]]


def play(arena, count=1):
    return [arena.json("match", "rusher", "idle", "--seed", seed) for seed in range(count)]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def age(paths):
    for path in paths:
        os.utime(path, (0, 0))


def test_only_commands_that_add_something_create_a_home(arena):
    for command in KEEPERS:
        assert f"no arena at {arena.home}" in arena.error(*command, status=2)
    assert arena.json("matches") == {"total": 0, "matches": []}
    assert arena.json("bots") == {"bots": []} and arena.json("leaderboard")["standings"] == []
    arena.error("show", "abcd"), arena.error("check", "nobody")
    arena.error("retire", "nobody", status=2)
    assert os.listdir(arena.folder) == []
    arena.run("match", arena.bot(deciding("pass")), "idle")
    assert arena.json("verify", "--all")["verified"] == 1


@pytest.mark.parametrize("loss", ["removed", "emptied", "a newline", "made anew"])
def test_every_command_refuses_a_lost_ledger_beside_replays(arena, loss):
    play(arena, 2)
    arena.run("backup", "saved.db")
    arena.run("tournament", "--home", "new")
    age(arena.home.rglob("*.gz"))
    ledger = arena.home / "ledger.db"
    ledger.unlink()
    new = (arena.folder / "new/ledger.db").read_bytes()
    if loss != "removed":
        ledger.write_bytes({"emptied": b"", "a newline": b"\n", "made anew": new}[loss])
    before = snapshot(arena.folder)
    for command in *KEEPERS, *READERS, ["match", "idle", "idle"], ["tournament"]:
        assert "To restore" in arena.error(*command, status=3), command
    assert snapshot(arena.folder) == before


@pytest.mark.parametrize("folder", [None, "ledger-3"])
def test_a_read_only_home_can_be_read_and_saved_and_not_changed(make_arena, folder):
    arena = make_arena(ORDINARY_USER if os.geteuid() == 0 else None)
    if folder:
        shutil.copytree(FIXTURES / folder, arena.home)
    else:
        play(arena, 3)
    for path in arena.home, *arena.home.rglob("*"):
        path.chmod(0o555)
    before = snapshot(arena.home)
    arena.run("leaderboard"), arena.run("site", "public")
    assert arena.json("verify", "--all")["verified"] == 3
    assert arena.json("backup", "saved.db")["replays"] == 3
    for command in ["prune", "--max-size", 0], ["match", "idle", "idle"]:
        assert "cannot write to the home" in arena.error(*command, status=3)
    assert snapshot(arena.home) == before
    for path in arena.home, *arena.home.rglob("*"):
        path.chmod(0o755)


def test_a_backup_does_not_replace_what_this_ledger_lacks_unless_forced(arena):
    play(arena, 2)
    arena.run("backup", "saved.db")
    arena.run("match", "idle", "idle", "--home", "other")
    arena.write("notes.txt", "not a ledger, but somebody's work")
    before = snapshot(arena.folder)
    assert "2 matches" in arena.error("backup", "saved.db", "--home", "other", status=2)
    assert "not a backup" in arena.error("backup", "notes.txt", status=2)
    assert snapshot(arena.folder) == before
    play(arena)
    assert arena.json("backup", "saved.db")["replays"] == 3
    assert arena.json("backup", "saved.db", "--home", "other", "--force")["replays"] == 1


def test_a_backup_does_not_replace_one_with_bots_that_this_ledger_lacks(arena):
    enter(arena, "idle")
    arena.run("backup", "saved.db")
    arena.run("tournament", "--home", "other")
    assert "1 bot " in arena.error("backup", "saved.db", "--home", "other", status=2)


def test_a_backup_warns_of_a_damaged_replay_and_keeps_the_good_copy_that_it_had(arena):
    cut, gone, _ = (arena.folder / match["replay"] for match in play(arena, 3))
    arena.run("backup", "saved.db")
    cut.write_bytes(cut.read_bytes()[:-30])
    gone.unlink()
    warnings = arena.run("backup", "saved.db").stderr
    assert str(cut) in warnings and "truncated" in warnings and str(gone) in warnings
    arena.write("restored/ledger.db", (arena.folder / "saved.db").read_bytes())
    assert arena.json("verify", "--all", "--home", "restored")["verified"] == 3
    assert "truncated" in arena.run("backup", "first.db").stderr


def test_restoring_does_not_replace_a_good_replay_with_a_damaged_one(arena):
    replay = arena.folder / play(arena)[0]["replay"]
    good = replay.read_bytes()
    replay.write_bytes(good[:50])
    arena.run("backup", "saved.db")
    replay.write_bytes(good)
    shutil.copy(arena.folder / "saved.db", arena.home / "ledger.db")
    assert arena.json("verify", "--all")["verified"] == 1


def test_the_next_backup_clears_what_a_killed_one_left(arena):
    (match,) = play(arena)
    os.rename(match["replay"], arena.folder / "replay")
    os.mkfifo(match["replay"])  # which holds a backup halfway
    (arena.folder / "saved").mkdir()
    for day in "monday", "tuesday":
        process = arena.start("backup", f"saved/{day}.db")
        writer = os.open(match["replay"], os.O_WRONLY)
        process.kill(), process.wait(), os.close(writer)
        assert len(wait_for(lambda: os.listdir(arena.folder / "saved"))) == 1
    os.rename(arena.folder / "replay", match["replay"])
    arena.run("backup", "saved/friday.db")
    assert os.listdir(arena.folder / "saved") == ["friday.db"]


def test_prune_keeps_the_replays_that_an_older_copy_of_the_ledger_does_not_know(arena):
    play(arena, 3)
    arena.sql("UPDATE matches SET played_at = 1000")
    shutil.copy(arena.home / "ledger.db", arena.folder / "older.db")
    later = arena.json("match", "idle", "rusher")["replay"]
    os.utime(later, (9000, 9000))
    shutil.copy(arena.folder / "older.db", arena.home / "ledger.db")
    assert "1 replay that the ledger does not know" in arena.run("prune").stderr
    assert os.path.exists(later)


def test_prune_keeps_unknown_replays_that_outnumber_the_ledgers_matches(arena):
    play(arena)
    unknown = [arena.write(f"home/replays/00/00{n}.json.gz", "") for n in "ab"]
    age(unknown)
    assert arena.json("prune")["strays"] == 0 and all(path.exists() for path in unknown)


def test_a_damaged_replay_costs_the_site_only_that_fight(arena):
    make_ladder(arena, ["rusher", "idle", "sniper"], seeds=1, max_ticks=10)
    arena.run("tournament")
    published = arena.json("site", "public")["matches"]
    site = arena.folder / "public"
    id = sorted(site.glob("matches/*.html"))[0].stem
    (replay,) = arena.home.rglob(f"{id}.json.gz")
    replay.write_bytes(replay.read_bytes()[:-30])
    assert "truncated" in arena.run("site", "public").stderr
    assert (site / f"files/{id}.json.gz").exists()  # which is now the only good copy
    run = arena.run("site", "fresh")
    assert "left out" in run.stderr and id in run.stderr
    assert len(list(arena.folder.glob("fresh/matches/*.html"))) == published - 1
    (retired,) = arena.sql("SELECT a_bot FROM matches WHERE id = ?", id)[0]
    arena.run("retire", retired), arena.run("site", "public")
    assert not (site / f"bots/{retired}.html").exists()
    assert dead_links(site) == dead_links(arena.folder / "fresh") == []


def test_an_empty_arena_does_not_replace_a_published_one_unless_forced(arena):
    enter(arena, "idle")
    arena.run("site", "public")
    assert "has no bots" in arena.run("tournament", "--quiet", "--home", "mistyped").stderr
    before = snapshot(arena.folder / "public")
    assert "--force" in arena.error("site", "public", "--home", "mistyped", status=2)
    assert snapshot(arena.folder / "public") == before
    emptied = arena.json("site", "public", "--home", "mistyped", "--force")
    assert emptied["removed"] == 5  # the bot's page, feed, badge and versions, and its model


@pytest.mark.parametrize("way", ["command", "web"])
def test_an_owner_who_is_retired_during_the_trial_is_not_ranked(arena, github, way):
    arena.run("tournament", "--new-season", *arena.rules(load_ms=60_000))
    slow_to_load = deciding("pass", "import time; time.sleep(2)")
    files = {"bot.py": slow_to_load, "bot.yaml": "name: a\nllm: b"}
    url = github.push("ann/bot", files)
    web = Web(arena, github=github) if way == "web" else None
    process = web.process if web else arena.start("submit", url, *github.trust)
    job = web and web.api("/bots", {"repo_url": url})
    wait_for(lambda: any(map(is_worker, psutil.Process(process.pid).children(recursive=True))))
    arena.run("retire", "--owner", "ann")
    assert web.follow(job)["state"] == "failed" if web else process.wait() == 1
    assert arena.json("bots") == {"bots": []}


@pytest.mark.parametrize("command", ["tournament", "submit"])
def test_a_season_that_a_new_engine_starts_is_announced(arena, command):
    make_ladder(arena, ["idle"])
    arena.sql("UPDATE seasons SET engine_revision = 0")
    arguments = [command, "repositories/idle"] if command == "submit" else [command, "--quiet"]
    assert "season 2 begins" in arena.run(*arguments).stderr
    assert arena.run(*arguments).stderr == "" and arena.json("leaderboard")["season"] == 2


def test_endless_input_is_refused_within_little_memory(arena):
    arena.environment["ASAN_OPTIONS"] += ":max_allocation_size_mb=300"
    assert "not a whole shard" in arena.error("shard", "play", "/dev/zero")
    assert "limit of 256" in arena.error("show", "/dev/zero")
    (shard,) = arena.json("shard", "plan", "rusher", "idle", "--seeds", 1)["shards"]
    (arena.folder / shard).with_suffix(".results").symlink_to("/dev/zero")
    assert "limit of 64 MiB" in arena.error("shard", "merge")


def test_a_roster_pays_once_for_a_bot_that_it_names_many_times(arena, github):
    url = github.push("ann/bot", {"bot.py": deciding("pass")})
    roster = arena.write("roster.txt", f"rusher\n{url}\n" * 1000)
    report = arena.json("tournament", "--from", roster, "--seeds", 1, *github.trust)
    assert report["played"] == 2 and len(report["problems"]) == 2 and len(github.requests) == 2
