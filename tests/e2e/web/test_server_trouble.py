"""The server beside a stopped writer, and on a ledger that fails."""

import fcntl
import json
import resource
import select

import pytest

from harness import deciding, wait_for
from gitserver import commit
from ladders import make_ladder
from webclient import Web


def test_readers_never_wait_for_a_writer(arena):
    make_ladder(arena, ["rusher", "idle"])
    ids = dict(zip(["bot_a_id", "bot_b_id"], (bot["id"] for bot in arena.json("bots")["bots"])))
    web = Web(arena, "--jobs-per-hour", 99)
    posts = [web.connect() for _ in range(40)]
    with open(arena.home / "ledger.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # as a tournament that was stopped in a commit holds it
        for seed, post in enumerate(posts):
            post.request("POST", "/matches", json.dumps(ids | {"seed": seed}))
        select.select([post.sock for post in posts], [], [])  # the first that found no room
        for path in "/", "/static/site.css", "/api/leaderboard", "/healthz":
            web.request(path)
        arena.run("leaderboard"), arena.run("backup", "saved.db")
    replies = [post.getresponse() for post in posts]
    assert {reply.status for reply in replies} == {202, 503}
    assert all(reply.getheader("Retry-After") for reply in replies if reply.status == 503)
    web.stop()


@pytest.mark.parametrize("table", ["matches", "pairings"])
def test_a_ledger_failure_is_a_logged_503_that_is_not_cached(arena, table):
    make_ladder(arena, ["rusher", "idle"])
    arena.run("tournament")
    match = arena.json("matches")["matches"][0]
    id, bot = match["id"], match["bots"][0]["id"]
    web = Web(arena)
    job = web.follow(web.api("/matches", {"bot_a_id": bot, "bot_b_id": bot}))["id"]
    paths = ["/", f"/bots/{bot}"]
    if table == "matches":
        paths += [f"/matches/{id}", f"/api/matches/{id}", f"/files/{id}.js", f"/api/jobs/{job}"]
    rename = "PRAGMA legacy_alter_table = ON; ALTER TABLE {} RENAME TO {}"
    arena.sql_script(rename.format(table, "lost"))
    for path in paths:
        web.request(path, status=503)
    web.request("/static/site.css")
    arena.sql_script(rename.format("lost", table))
    assert all(web.request(path) for path in paths)
    assert b"4-0-0" in web.request(f"/bots/{bot}") or b"0-0-4" in web.request(f"/bots/{bot}")
    web.stop()
    assert web.process.stderr.read().count("no such table") >= len(paths)


def test_a_bots_page_does_not_call_a_damaged_replay_free_of_faults(arena):
    files = {"bot.py": deciding("assert state.tick"), "bot.yaml": "name: mine\nllm: x"}
    commit(arena.folder / "mine", files)
    id = arena.json("submit", "mine")["bots"][0]["id"]
    open(arena.json("match", id, "rusher")["replay"], "w").close()
    assert b"cannot be read" in Web(arena).request(f"/bots/{id}")


def health_of(web):
    connection = web.connect()
    connection.request("GET", "/healthz")
    return connection.getresponse().status


def test_health_fails_while_the_arena_cannot_write(arena):
    web = Web(arena)
    unlimited = resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE, (0, unlimited[1]))  # as on a full disk
    web.api("/healthz", status=503), web.request("/")
    resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE, unlimited)
    with open(arena.home / "ledger.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert health_of(web) == 200
        wait_for(lambda: health_of(web) == 503)
    wait_for(lambda: health_of(web) == 200)
    web.stop()
    assert "keeps it locked" in web.process.stderr.read()
