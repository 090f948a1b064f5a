"""A slow bot delays only itself, and one unlucky moment decides nothing.

These look at the order of things. scripts/bench and scripts/soak measure the time.
"""

import time

import pytest

from harness import deciding, notes, read_replay


def late_until(moment, opening):
    """It is late on tick 1 of a match that starts before this moment, and answers after it."""
    body = f"""
        if state.tick == 0:
            return {{"type": {opening}}}, memory
        if state.tick == 1 and UNLUCKY:
            time.sleep(60)"""
    return deciding(body, f"import time\nUNLUCKY = time.time() < {moment}")


@pytest.mark.parametrize("way", ["tournament", "shard"])
@pytest.mark.parametrize("opening, faults", [("'idle'", 0), ("'defend' if UNLUCKY else 'idle'", 1)])
def test_a_late_match_is_played_once_more_and_the_second_must_repeat_it(arena, way, opening, faults):
    arena.bot(late_until(time.time() + 4, opening))
    event = "mine", "idle", "--seeds=1", "--jobs=1", *arena.rules(max_ticks=3, tick_ms=4000)
    if way == "shard":
        arena.run("shard", "play", *arena.json("shard", "plan", *event)["shards"], "--jobs=1")
        arena.run("shard", "merge")
    arena.run("tournament", *event)
    assert arena.sql("SELECT count(*), sum(a_faults + b_faults) FROM matches") == [(2, faults)]
    assert len(list(arena.home.rglob("*.gz"))) == 2
    assert arena.json("verify", "--all")["verified"] == 2


def test_a_contest_does_not_reuse_a_late_result_that_had_no_second_try(arena):
    arena.bot(deciding("if state.tick == 1: time.sleep(9)", "import time"))
    rules = arena.rules(max_ticks=3)
    assert notes(read_replay(arena.json("match", "mine", "idle", *rules)["replay"]), "faults")
    for played in 2, 0:
        assert arena.json("tournament", "mine", "idle", "--seeds=1", *rules)["played"] == played
