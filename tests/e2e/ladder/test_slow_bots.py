"""A slow bot delays only itself, and one unlucky moment decides nothing.

These look at the order of things. scripts/bench and scripts/soak measure the time.
"""


import pytest

from harness import deciding, notes, read_replay, wait_for
from ladders import assert_sound, enter, example_files, make_ladder, slowed
from webclient import Web


def test_a_contest_does_not_reuse_a_late_result_that_had_no_second_try(arena):
    arena.bot(deciding("if state.tick == 1: time.sleep(9)", "import time"))
    rules = arena.rules(max_ticks=3)
    assert notes(read_replay(arena.json("match", "mine", "idle", *rules)["replay"]), "faults")
    for played in 2, 0:
        assert arena.json("tournament", "mine", "idle", "--seeds=1", *rules)["played"] == played


def names_played(arena):
    return arena.sql("SELECT a_name, b_name FROM matches ORDER BY number")


@pytest.mark.soak
@pytest.mark.parametrize("first_slow_tick", [0, 21], ids=["slow", "quick in its trial"])
@pytest.mark.parametrize("flags", [[], ["--opponents", 4]], ids=["round robin", "few opponents"])
def test_every_ordinary_match_is_played_before_a_slow_one_ends(arena, first_slow_tick, flags):
    make_ladder(arena, [], seeds=1, max_ticks=800)
    enter(arena, "idle", "slow", extra=slowed(first_slow_tick))
    for number in range(7):
        enter(arena, "idle", f"quick{number}", extra=f"#{number}")
    running = arena.start("tournament", "--jobs", 1, *flags)

    def ordinary_ones_are_done():
        unplayed = "SELECT count(*) FROM pairings WHERE low != 1 AND instr(outcomes, '.')"
        enough = len(names_played(arena)) >= (22 if flags else 42)
        return enough and arena.sql(unplayed) == [(0,)]

    wait_for(ordinary_ones_are_done)
    assert "slow" not in str(names_played(arena))  # each of its matches takes over a minute
    running.terminate(), running.wait()
    assert_sound(arena)
    assert arena.sql("SELECT cost_us > 1500000 FROM sources WHERE id = 1") == [(1,)]


def test_matches_that_were_set_aside_count_once_and_the_slow_bot_gets_all_its_rivals(arena):
    make_ladder(arena, [], seeds=1, max_ticks=30)
    enter(arena, "idle", "slow", extra=slowed(21, 0.04))
    for number in range(5):
        enter(arena, "idle", f"quick{number}", extra=f"#{number}")
    report = arena.json("tournament", "--opponents", 4)
    assert report["unplayed"] == 0 and report["played"] == assert_sound(arena)
    assert all(row["draws"] >= 8 for row in report["standings"])
    assert arena.json("tournament", "--opponents", 4)["played"] == 0


def test_placing_leaves_a_slow_opponent_to_the_tournament(arena):
    make_ladder(arena, ["idle", "sniper"], max_ticks=2000)
    for number in range(4):  # most of the field
        enter(arena, "idle", f"slow{number}", extra=slowed(0, 0.001 * number))
    arena.sql("UPDATE sources SET latest_us = 45e6 WHERE id > 2")
    assert arena.json("submit", enter(arena, "rusher")["url"])["bots"][0]["played"] == 8
    assert "slow" not in str(names_played(arena))


def test_placing_finishes_the_pairings_that_an_interrupted_one_began(arena):
    make_ladder(arena, ["idle"] * 10)
    url = enter(arena, "rusher")["url"]
    assert arena.json("submit", url)["bots"][0]["played"] == 32
    arena.sql("DELETE FROM matches")
    arena.sql("UPDATE pairings SET outcomes = 'l...' WHERE low = (SELECT min(low) FROM pairings)")
    bot = arena.json("submit", url)["bots"][0]
    assert (bot["played"], bot["standing"]["wins"]) == (3, 32)


@pytest.mark.parametrize("first_slow_tick", [0, 21], ids=["slow", "quick in its trial"])
def test_on_the_web_ordinary_jobs_pass_slow_ones(arena, github, first_slow_tick):
    make_ladder(arena, ["idle", "idle"], max_ticks=2000)
    web = Web(arena, "--max-queue", 10, github=github)
    idle = web.api("/api/bots")["bots"][0]["id"]
    files = example_files("idle", "slow", extra=slowed(first_slow_tick))
    stalled = web.api("/bots", {"repo_url": github.url("stalled/bot")})
    submitted = web.api("/bots", {"repo_url": github.push("ann/b", files)})
    waiting = [web.follow(submitted, ["fighting"])]
    (slow,) = arena.sql("SELECT id FROM bots WHERE name = 'slow'")[0]
    for seed in range(10):
        waiting += [web.api("/matches", {"bot_a_id": slow, "bot_b_id": idle, "seed": seed})]
    wait_for(lambda: arena.sql("SELECT max(cost_us) > 1500000 FROM sources") == [(1,)])
    web.api("/matches", {"bot_a_id": slow, "bot_b_id": idle, "seed": 10}, 503)

    placed = web.submit(github.push("bob/bot", example_files("rusher")))
    assert placed["state"] == "done" and placed["bot"]["standing"]["wins"] == 8
    challenge = web.api("/matches", {"bot_a_id": placed["bot"]["id"], "bot_b_id": idle})
    assert web.follow(challenge)["match"]["winner"] == "a"
    states = {web.api(f"/api/jobs/{job['id']}")["state"] for job in [stalled, *waiting]}
    assert states <= {"queued", "fetching", "fighting"}
    web.stop()


def test_a_submission_is_done_before_an_opponent_that_turns_slow_has_finished(arena, github):
    make_ladder(arena, ["idle", "idle"], max_ticks=2000)
    enter(arena, "idle", "slow", extra=slowed(21))
    web = Web(arena, github=github)
    job = web.submit(github.push("bob/bot", example_files("idle", "new", extra="#")))
    assert job["state"] == "done" and job["bot"]["standing"]["draws"] == 8
    web.stop()
    assert arena.sql("SELECT state FROM jobs") == [("done",)]


def test_placing_goes_on_after_a_restart_without_fetching_again(arena, github):
    make_ladder(arena, ["idle"] * 3, max_ticks=10)
    web = Web(arena, github=github)
    url = github.push("ann/bot", example_files("idle", "new", extra=slowed(0, 0.02)))
    job = web.api("/bots", {"repo_url": url})
    wait_for(lambda: names_played(arena))
    web.stop()
    requests = len(github.requests)
    assert Web(arena, github=github).follow(job)["bot"]["standing"]["draws"] == 12
    assert len(github.requests) == requests and assert_sound(arena) == 12
