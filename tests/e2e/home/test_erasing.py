"""retire --erase and --event: a person's data goes, and nobody else's does."""

import gzip
import os
import pty
import shutil

import pytest

from harness import FIXTURES, deciding, sampled, wait_for
from ladders import enter, make_ladder, small
from webclient import Web

THEIRS = [b"zq-name", b"zq-model", b"zq-prompt", b"zq-code", b"zq-print", b"zq-mark", b"zq-owner"]
THEIRS += [b"zq-repo", b"zq-old", b"zq-pupil", b"zq-fault"]
TALKS = deciding(
    """
    print("zq-print")  # zq-code
    botarena.draw.label(1, 1, "zq-mark")
    assert state["tick"] != 1, "zq-fault"
    """,
    "import botarena",
)


def files_of(name="zq-name", more=""):
    return {"bot.py": TALKS + more, "bot.yaml": f"name: {name}\nllm: zq-model\nprompt: zq-prompt\n"}


def traces(folder):
    found = set()
    for path in filter(os.path.isfile, folder.rglob("*")):
        content = path.read_bytes()
        content = gzip.decompress(content) if path.suffix == ".gz" else content
        found |= {word for word in THEIRS if word in content}
    return found


def records(arena, *flags):
    rows = arena.json("leaderboard", *flags)["standings"]
    return [(row["wins"], row["draws"], row["losses"], row["rating"]) for row in rows]


@pytest.fixture
def history(arena, github):
    """Two versions, a past season, an event, a local match, a try and a challenge."""
    make_ladder(arena, ["rusher", "idle"], seeds=1, max_ticks=5)
    web = Web(arena, github=github)
    url = github.push("zq-owner/zq-repo", files_of("zq-old"))
    web.submit(url)
    github.push("zq-owner/zq-repo", files_of(more="# again"))
    id = web.submit(url)["bot"]["id"]
    arena.run("tournament")
    arena.run("tournament", "--new-season", "--seeds=1", *arena.rules(max_ticks=6))
    rival = github.push("rival/bot", small("rival"))
    roster = arena.write("form.csv", f"Name,URL\nzq-pupil,{url}\nRival,{rival}\n")
    short = *arena.rules(max_ticks=7), "--seeds=1", *github.trust
    arena.run("tournament", url, "kiter", "--name=cup", *short)
    arena.run("tournament", "--from", roster, "--name=class",  *short)
    arena.run("match", id, "idle", *arena.rules(max_ticks=8))
    web.try_out(deciding("pass"), against=[id])
    web.follow(web.api("/matches", {"bot_a_id": id, "bot_b_id": id}))
    return web, url, id


@pytest.mark.parametrize("whom", sampled([["--owner=ZQ-owner"], ["zq-name"]]))
def test_nothing_of_theirs_is_left_and_rivals_keep_their_results(arena, history, whom):
    web, url, id = history
    arena.run("site", "public")
    arena.run("backup", "saved.db")
    web.crawl()
    past, cup = records(arena, "--season=1"), records(arena, "--event=cup")
    matches = arena.json("verify", "--all")["verified"]
    assert traces(arena.home) == set(THEIRS)
    erased = arena.json("retire", "--erase", *whom)
    assert [bot["id"] for bot in erased["erased"]] == [id]
    assert (erased["sources"], erased["tries"], len(erased["entrants"])) == (2, 1, 2)
    assert traces(arena.home) == set()
    assert not any(word in page for page in web.crawl().values() for word in THEIRS)
    arena.run("site", "public")
    assert traces(arena.folder / "public") == set()
    assert (records(arena, "--season=1"), records(arena, "--event=cup")) == (past, cup)
    assert arena.json("verify", "--all")["verified"] == matches
    arena.run("tournament", "--refresh")
    arena.run("backup", "saved.db")
    web.api("/bots", {"repo_url": url}, 403)
    assert traces(arena.home) == set()
    assert "cannot be put back" in arena.error("retire", "--undo", id)


def test_the_operator_can_enter_an_erased_bot_again(arena, github):
    url = github.push("ann/bot", files_of())
    for _ in range(2):
        arena.run("submit", url, *github.trust)
        arena.run("match", "zq-name", "idle", *arena.rules(max_ticks=3))
        arena.run("retire", "--erase", "zq-name")
        assert traces(arena.home) == set() and arena.json("bots")["bots"] == []


def test_a_twin_keeps_the_code(arena):
    make_ladder(arena, ["idle"], seeds=1, max_ticks=3)
    for name in "zq-name", "twin":
        enter(arena, "rusher", name, extra="# theirs")
    arena.run("tournament")
    before = records(arena)
    assert "It keeps 1 version" in arena.run("retire", "--erase", "zq-name").stdout
    assert traces(arena.home) == set() and records(arena) == before
    arena.run("verify", "--all", "--rerun")


@pytest.fixture
def lesson(arena):
    for name, files in ("zq-repo", files_of()), ("other", {"bot.py": deciding("pass")}):
        arena.bot(files["bot.py"], name, files)
    roster = arena.write("form.csv", "Name,URL\nzq-pupil,zq-repo\nRunner-up2,other\nThird,rusher\n")
    short = *arena.rules(max_ticks=4), "--seeds=1"
    arena.run("tournament", "--from", roster, "--url-column=2", "--name=class", *short)
    arena.run("tournament", "--entrants=class", "--knockout", "--name=final", "--seeds=1")


def shown(arena):
    web = Web(arena)
    pages = b"".join(web.crawl().values()) + web.request("/api/events")
    pages += web.request("/api/matches")
    for match in arena.json("matches")["matches"]:
        pages += web.request(f"/matches/{match['id']}") + web.request(f"/files/{match['id']}.js")
    web.stop()
    return pages


def test_an_entrant_is_hidden_in_every_event_and_put_back_or_erased(arena, lesson):
    assert "Did you mean 'zq-pupil'?" in arena.error("retire", "--event=class", "zq-pupl")
    assert len(arena.json("retire", "--event=class", "zq-pupil")["entrants"]) == 2
    pages = shown(arena)
    assert b"Runner-up2" in pages and not any(word in pages for word in THEIRS)
    arena.run("retire", "--event=class", "zq-pupil", "--undo")
    assert b"zq-pupil" in shown(arena)
    before = records(arena, "--event=class")
    arena.run("retire", "--event=final", "zq-pupil", "--erase")
    assert traces(arena.home) == set() and records(arena, "--event=class") == before
    arena.run("verify", "--all")
    again = arena.json("tournament", "--entrants=class", "--seeds=1")
    assert "left out" in again["problems"][0] and len(again["standings"]) == 2


def test_a_whole_event_is_hidden_and_put_back(arena, lesson):
    arena.run("retire", "--event=class")
    web = Web(arena)
    assert [event["name"] for event in web.api("/api/events")["events"]] == ["final"]
    web.request("/event/1", status=404)
    assert "zq-pupil" in web.text("/bracket/2")
    web.stop()
    arena.run("retire", "--event=final")
    pages = shown(arena)
    assert b"Runner-up2" not in pages and not any(word in pages for word in THEIRS)
    arena.run("retire", "--event=class", "--undo")
    assert b"zq-pupil" in shown(arena)


def test_erasing_an_event_takes_in_every_earlier_one_of_its_name(arena, lesson):
    arena.run("tournament", "idle", "other", "--name=class", "--seeds=1", *arena.rules(max_ticks=4))
    erased = arena.json("retire", "--erase", "--event=class")["entrants"]
    assert traces(arena.home) == set() and "idle" not in {entry["label"] for entry in erased}


@pytest.mark.parametrize("answer, status", [(b"\n", 1), (b"no\n", 1), (b"Yes\n", 0)])
def test_it_asks_at_a_terminal(arena, answer, status):
    enter(arena, "rusher", "zq-name")
    master, slave = pty.openpty()
    os.write(master, answer)
    asked = arena.run("retire", "--erase", "zq-name", stdin=slave, status=status)
    assert "Erasing the bot zq-name" in asked.stdout and "[y/N]" in asked.stderr
    assert bool(traces(arena.home)) == bool(status)
    assert [bot["retired"] for bot in arena.json("bots")["bots"]] == [False] * status


def test_a_kill_halfway_is_finished_by_running_it_again(arena, github):
    make_ladder(arena, ["idle"], seeds=5, max_ticks=3)
    arena.run("submit", github.push("ann/bot", files_of()), *github.trust)
    arena.run("tournament")
    ((replay,),) = arena.sql("SELECT replay FROM matches WHERE number = 5")
    os.mkfifo(arena.home / f"{replay}.part")  # where it must stop
    process = arena.start("retire", "--erase", "zq-name")
    ((first,),) = arena.sql("SELECT replay FROM matches WHERE number = 4")
    wait_for(lambda: b"zq-name" not in gzip.decompress((arena.home / first).read_bytes()))
    process.kill()
    process.wait()
    (arena.home / f"{replay}.part").unlink()
    assert traces(arena.home / "replays")
    arena.run("retire", "--erase", "zq-name")
    assert traces(arena.home) == set() and arena.json("verify", "--all")["verified"] == 10
    arena.sql("UPDATE arena SET holds_erased = 1")
    assert "cut short" in arena.run("retire", "--erase", "zq-name").stderr
    arena.error("retire", "--erase", "zq-name")


@pytest.mark.parametrize("home", sorted(FIXTURES.glob("ledger-*")), ids=lambda path: path.name)
def test_every_released_ledger_can_be_erased_from(arena, home):
    shutil.copytree(home, arena.home)
    matches = arena.json("verify", "--all")["verified"]
    for (event,) in arena.sql("SELECT id FROM events"):
        before = records(arena, f"--event={event}")
        arena.run("retire", "--erase", f"--event={event}")
        assert records(arena, f"--event={event}") == before
    for bot in arena.json("bots")["bots"]:
        arena.run("retire", "--erase", bot["id"])
        assert bot["url"].encode() not in (arena.home / "ledger.db").read_bytes()
    assert arena.json("verify", "--all")["verified"] == matches


def test_a_try_that_is_fighting_the_bot_writes_nothing_more_of_it(arena, github):
    make_ladder(arena, [], max_ticks=10)
    id = arena.json("submit", github.push("ann/bot", files_of()), *github.trust)["bots"][0]["id"]
    web = Web(arena, "--jobs=1")
    slow = deciding("time.sleep(0.06)", "import time")
    job = web.api("/try", {"code": slow, "against": [id]})
    wait_for(lambda: web.api(f"/api/jobs/{job['id']}")["played"])
    assert arena.json("retire", "--erase", id)["tries"] == 1
    assert web.try_out(slow, against=["idle"])["state"] == "done"  # the first has had time to end
    web.api(f"/api/jobs/{job['id']}", status=404)
    assert traces(arena.home) == set()


def test_replays_that_a_killed_run_left_and_old_shards_do_not_bring_it_back(arena, github):
    make_ladder(arena, ["idle"], seeds=1, max_ticks=3)
    arena.run("submit", github.push("ann/bot", files_of()), "--no-fight", *github.trust)
    arena.run("shard", "plan"), arena.run("shard", "play", "shards/shard-0.json")
    played = arena.json("match", "zq-name", "idle", "--seed=9", *arena.rules(max_ticks=3))
    content = open(played["replay"], "rb").read()
    stray = arena.write("home/replays/00/00aa.json.gz", content)
    parts = [
        arena.write("home/replays/00/00bb.json.gz.part", content),
        arena.write("home/replays/00/00cc.json.gz.part", content[:-20]),
    ]
    arena.run("retire", "--erase", "zq-name")
    assert arena.json("shard", "merge")["merged"] == 0
    assert traces(arena.home) == set() and not any(part.exists() for part in parts)
    arena.run("verify", stray)


def test_no_copy_stays_where_sqlite_has_moved_rows_between_pages(arena):
    make_ladder(arena, ["idle"], seeds=1, max_ticks=1)
    enter(arena, "rusher", "zq-name"), arena.run("tournament")
    arena.sql_script(
        """UPDATE matches SET replay = NULL;
        CREATE TEMP TABLE copies AS
        WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 3000)
        SELECT i, matches.* FROM n, matches;
        UPDATE copies SET number = NULL, id = hex(randomblob(8)), seed = i;
        ALTER TABLE copies DROP COLUMN i; ALTER TABLE copies DROP COLUMN margin;
        INSERT INTO matches SELECT * FROM copies;
        UPDATE matches SET python = printf('%.*c', number * 37 % 200, 'x');"""
    )
    assert arena.json("retire", "--erase", "zq-name")["matches"] == 6002
    assert traces(arena.home) == set() and arena.sql("PRAGMA integrity_check") == [("ok",)]
