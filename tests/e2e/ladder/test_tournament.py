"""The ladder, events, ratings, and keeping a home in bounds."""

import csv
import json
import os
import shutil
import signal
import subprocess

import pytest

from harness import IDLE, ORDINARY_USER, deciding, on_terminal, sampled, wait_for
from ladders import assert_sound, clean_standings, enter, make_ladder, survive_kills

SLOW = "\nimport time\nfast = decide\ndef decide(s, m):\n time.sleep(0.02)\n return fast(s, m)\n"


def records(report):
    return {row["name"]: (row["wins"], row["draws"], row["losses"]) for row in report["standings"]}


def test_the_ladder_plays_ten_seeds_from_both_sides_once(arena):
    enter(arena, "rusher"), enter(arena, "idle")
    first = arena.json("tournament")
    assert (first["played"], first["reused"]) == (20, 0)
    assert records(first) == {"rusher": (20, 0, 0), "idle": (0, 0, 20)}
    assert [row["hp_margin"] for row in first["standings"]] == [100, -100]
    seeds = sorted(seed for (seed,) in arena.sql("SELECT seed FROM matches WHERE a_name = 'idle'"))
    assert len(set(seeds)) == 10 and seeds[0] == 0 and seeds[1] > 1000
    again = arena.json("tournament", env={"BOTARENA_HOME": str(arena.home)})
    assert (again["played"], again["reused"], again["standings"]) == (0, 20, first["standings"])
    assert arena.json("leaderboard")["standings"] == first["standings"]


def test_only_what_changed_is_played_and_only_current_versions_count(arena):
    make_ladder(arena, ["rusher", "idle", "sniper"])
    arena.run("tournament")
    enter(arena, "turtle", "sniper")
    report = arena.json("tournament")
    assert (report["played"], report["reused"]) == (8, 4)
    assert all(sum(record) == 8 for record in records(report).values())
    arena.run("retire", "idle")
    assert set(records(arena.json("tournament"))) == {"rusher", "sniper"}
    arena.run("retire", "--undo", "idle")
    assert arena.json("leaderboard")["standings"] == report["standings"]


def test_a_new_season_draws_again_and_keeps_the_old_results(arena):
    make_ladder(arena, ["rusher", "idle"], seeds=3)
    arena.run("tournament")
    assert "--new-season" in arena.error("tournament", "--seeds", 2, status=2)
    report = arena.json("tournament", "--new-season", "--seeds", 2, *arena.rules(max_ticks=40))
    assert (report["played"], report["reused"]) == (2, 2)  # the classic start is in every season
    assert records(report)["rusher"] == (4, 0, 0) and arena.json("matches")["total"] == 8


def test_matches_and_events_never_feed_the_ladder(arena):
    make_ladder(arena, ["rusher", "idle"])
    ids = [bot["id"] for bot in arena.json("bots")["bots"]]
    before = arena.json("leaderboard")
    arena.run("match", *ids, *arena.rules(max_ticks=40))
    arena.run("tournament", *ids, *arena.rules(max_ticks=40), "--seeds", 3)
    assert arena.json("leaderboard") == before


def test_an_event_takes_a_roster_reports_bad_entrants_and_is_saved(arena):
    arena.write("class/my bot/bot.py", IDLE)
    arena.write("class/twin.py", IDLE)
    arena.write("class/broken.py", "def (")
    lines = ["# the class", ' "my bot" ', "", "twin.py", "broken.py", "gone.py", "rusher"]
    roster = arena.write("class/roster.txt", "\ufeff" + "\r\n".join(lines))
    report = arena.json("tournament", "--from", roster, "--seed", 5, "--seeds", 2, "--name", "Cup")
    assert records(report) == {"rusher": (4, 0, 0), "my bot": (0, 0, 4)}
    problems = "\n".join(report["problems"])
    assert all(words in problems for words in ("same code", "broken.py:1: Syntax", "gone.py"))
    assert arena.sql("SELECT DISTINCT seed FROM matches ORDER BY seed") == [(5,), (6,)]
    assert arena.json("leaderboard", "--event", "Cup")["standings"] == report["standings"]
    assert arena.json("leaderboard")["standings"] == []
    assert "at least two" in arena.error("tournament", "rusher", "gone.py")


def test_a_bot_that_fails_to_load_in_a_tournament_forfeits_at_no_ticks(arena):
    arena.bot(deciding("pass", "import random\nassert random.random() > 0.5"))  # as A on seed 0
    report = arena.json("tournament", "mine", "idle", "--seeds", 1, *arena.rules(max_ticks=2))
    assert records(report)["mine"] == (0, 1, 1)
    assert arena.sql("SELECT reason, ticks FROM matches WHERE winner = 'a'") == [("forfeit", 0)]


def test_nothing_passes_from_one_match_of_a_lane_to_the_next(arena):
    top = """
        import builtins, math, os, random
        assert not hasattr(builtins, "mark") and not os.listdir("/tmp") and math.pi > 3
        builtins.mark, math.pi, random.seed, math.hypot = 1, 0, None, None
        open("/tmp/mark", "w").close()"""
    arena.bot(deciding("pass", top))
    arena.run("tournament", "mine", "wanderer", "--jobs", 1, *arena.rules(max_ticks=5))
    assert arena.sql("SELECT count(*), sum(a_faults + b_faults) FROM matches") == [(20, 0)]


def test_a_tournaments_match_equals_one_played_alone(arena):
    arena.run("tournament", "wanderer", "dodger", "--seeds", 2)
    (path,) = arena.sql("SELECT replay FROM matches WHERE seed = 1 AND a_name = 'wanderer'")[0]
    arena.run("match", "wanderer", "dodger", "--seed", 1, "--replay", "alone.gz")
    assert (arena.home / path).read_bytes() == (arena.folder / "alone.gz").read_bytes()


def test_the_leaderboard_marks_ties_and_can_rank_models(arena):
    make_ladder(arena, [], seeds=1)
    enter(arena, "rusher", llm="big"), enter(arena, "idle", llm="small")
    enter(arena, "idle", "other", llm="small", extra="#")
    arena.run("tournament")
    assert arena.run("leaderboard").stdout.count("=2") == 2
    report = arena.json("leaderboard", "--by", "llm")
    assert records(report) == {"big": (4, 0, 0), "small": (0, 0, 4)}
    assert "declare" in arena.run("leaderboard", "--by", "llm").stdout


def test_a_name_stays_text_in_a_spreadsheet(arena):
    name = '=SUM(1,"é")'
    arena.bot(IDLE, files={"bot.yaml": f"name: '{name}'\nllm: '@x'"})
    text = arena.run("tournament", "mine", "rusher", "--seeds", 1, "--csv").stdout
    winner, loser = csv.DictReader(text.splitlines())
    assert (winner["name"], loser["name"], loser["llm"]) == ("rusher", "'" + name, "'@x")


def test_with_few_opponents_a_later_run_builds_on_the_stored_pairings(arena):
    make_ladder(arena, ["idle", "rusher"] * 4, seeds=1, max_ticks=20)
    assert 8 * 4 <= arena.json("tournament", "--opponents", 4)["played"] < 8 * 7
    assert arena.json("tournament", "--opponents", 4)["played"] == 0
    enter(arena, "turtle")
    assert arena.json("tournament", "--opponents", 4)["played"] == 8


def test_slow_bots_go_last_and_max_time_stops_cleanly(arena):
    make_ladder(arena, [])
    enter(arena, "idle", "slow", extra=SLOW), enter(arena, "rusher"), enter(arena, "idle")
    report = arena.json("tournament", "--jobs", 1, "--max-time", "1.5s")
    assert report["unplayed"] > 0 and report["played"] + report["unplayed"] == 12
    rest = arena.json("tournament")
    assert rest["played"] == report["unplayed"] and assert_sound(arena) == 12
    first = arena.sql("SELECT a_name, b_name FROM matches ORDER BY number LIMIT 4")
    assert "slow" not in str(first)


def test_a_second_run_exits_at_once_while_other_commands_work(arena):
    make_ladder(arena, ["idle"], seeds=50)
    enter(arena, "idle", "slow", extra=SLOW)
    running = arena.start("tournament")
    wait_for(lambda: arena.json("matches")["total"])
    assert f"process {running.pid}" in arena.error("tournament", status=3)
    arena.run("match", "rusher", "idle"), arena.run("leaderboard"), arena.run("backup", "b.db")
    arena.run("submit", enter(arena, "rusher")["url"])
    running.send_signal(signal.SIGINT)
    assert running.wait() == -signal.SIGINT
    arena.run("tournament", "--max-time", 0)
    arena.home = arena.folder / "restored"
    arena.home.mkdir()
    shutil.copy(arena.folder / "b.db", arena.home / "ledger.db")
    for match in arena.json("matches", "--home", arena.home)["matches"]:
        assert os.path.exists(match["replay"])


@pytest.mark.parametrize("flags", sampled([["--opponents", 4], []]))
def test_a_killed_run_resumes_with_the_same_standings(arena, flags):
    make_ladder(arena, ["rusher", "idle", "sniper", "kiter", "wanderer", "turtle"], seeds=8)
    progress, total = survive_kills(arena, 5, "--jobs", 2, *flags)
    assert progress[0] < total


def on_a_small_disk(make_arena, arena, script, status):
    """Run a script, with $0 as the program, on a copy of the home that has little room."""
    user = make_arena(ORDINARY_USER if os.geteuid() == 0 else None)
    subprocess.run(["chmod", "-R", "a+rX", arena.home], check=True)
    script = f"cp -r {arena.home}/. small; {script}; s=$?; cp -r small out; exit $s"
    small = ["bwrap", "--dev-bind", "/", "/", "--size", "600000", "--tmpfs", user.folder / "small"]
    user.home = user.folder / "out"
    return user, user.run("--home=small", status=status, before=[*small, "sh", "-c", script])


def test_a_full_disk_stops_the_run_and_loses_nothing(make_arena):
    arena = make_arena()
    make_ladder(arena, ["rusher", "idle", "sniper", "kiter"], seeds=10)
    expected = clean_standings(arena)
    user, run = on_a_small_disk(make_arena, arena, '"$0" tournament "$@"', status=3)
    assert "No space left" in run.stderr or "disk is full" in run.stderr
    assert user.json("tournament", "--home=out")["standings"] == expected
    assert assert_sound(user) == 120


def test_prune_makes_room_on_a_full_disk(make_arena):
    arena = make_arena()
    make_ladder(arena, ["rusher", "idle", "sniper"], seeds=5)
    arena.run("tournament")
    # This leaves what opening the ledger takes, and nothing to write with.
    fill = "head -c 600000 /dev/zero > small/filler; truncate -s -32K small/filler"
    user, run = on_a_small_disk(make_arena, arena, fill + '; "$0" prune --max-size 0 "$@"', 0)
    assert "Removed 30 replays" in run.stdout and not list(user.home.rglob("*.gz"))
    assert user.sql("SELECT count(*), count(replay) FROM matches") == [(30, 0)]


def test_a_terminal_gets_a_progress_bar_standings_and_a_cross_table(arena):
    with on_terminal(arena, "tournament", "rusher", "idle") as terminal:
        text = terminal.read_until("both sides")
    assert all(words in text for words in ("20/20", "matches/s", "left", "20-0-0", "\033[1m"))


def test_prune_removes_the_oldest_replays_and_keeps_the_results(arena):
    matches = [arena.json("match", "rusher", "idle") for _ in range(4)]
    size = os.path.getsize(matches[0]["replay"])
    arena.sql("UPDATE matches SET played_at = played_at - 10 * 86400 WHERE number = 1")
    stray, fresh = (arena.write(f"home/replays/00/00{n}.json.gz", "") for n in "ab")
    os.utime(stray, (0, 0))
    assert arena.json("prune", "--older-than", 11)["removed"] == 0
    assert not stray.exists() and fresh.exists()
    assert arena.json("prune", "--older-than", "9d")["removed"] == 1
    assert arena.json("prune", "--max-size", 2 * size + 1)["kept"] == 2
    assert [os.path.exists(match["replay"]) for match in matches] == [False, False, True, True]
    assert [m["pruned"] for m in arena.json("matches")["matches"]] == [False, False, True, True]
    assert "was pruned" in arena.error("show", matches[0]["id"])
    assert "cannot be '6m'" in arena.error("prune", "--older-than", "6m", status=2)


def test_a_backup_restores_the_ledger_and_every_replay(arena):
    make_ladder(arena, ["rusher", "idle"])
    standings = arena.json("tournament")["standings"]
    assert arena.json("backup", "saved.db")["replays"] == 4
    assert "ledger itself" in arena.error("backup", arena.home / "ledger.db", status=2)
    matches = json.dumps(arena.json("matches"))
    shutil.rmtree(arena.home)
    arena.write("home/ledger.db", (arena.folder / "saved.db").read_bytes())
    assert json.dumps(arena.json("matches")) == matches and assert_sound(arena) == 4
    report = arena.json("tournament")
    assert (report["played"], report["standings"]) == (0, standings)


def test_a_backup_does_not_hide_missing_replays(arena):
    paths = [arena.json("match", "rusher", "idle")["replay"] for _ in range(2)]
    os.remove(paths[0])
    assert "1 replays are missing" in arena.run("backup", "saved.db").stderr
    saved = (arena.folder / "saved.db").read_bytes()
    os.remove(paths[1])
    assert "every replay is missing" in arena.error("backup", "saved.db", status=3)
    assert (arena.folder / "saved.db").read_bytes() == saved


def test_a_new_season_does_not_start_where_nothing_can_be_played(arena):
    make_ladder(arena, [])
    arena.error("tournament", "--new-season", "--sandbox", "oci:false", status=3)
    assert arena.json("leaderboard")["season"] == 1
