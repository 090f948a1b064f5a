"""Limits that only real time shows."""

import time

import pytest

from gitserver import commit
from harness import deciding, notes
from ladders import make_ladder


def test_submit_starts_no_match_after_a_minute_and_the_tournament_plays_the_rest(arena):
    make_ladder(arena, ["idle"] * 3, seeds=3, max_ticks=100)
    files = {
        "bot.py": deciding("time.sleep(0.08)", "import time"),
        "bot.yaml": "name: slow\nllm: none\n",
    }
    commit(arena.folder / "slow", files)
    began = time.monotonic()
    (bot,) = arena.json("submit", "slow", "--jobs", 1)["bots"]
    print(f"{bot['played']} of 12 matches in {time.monotonic() - began:.0f} s")
    # A match takes at least 8 s, so the ninth could not start before the 64th second.
    assert 0 < bot["played"] <= 8 and time.monotonic() - began >= 60
    assert bot["standing"]["provisional"]
    assert arena.json("tournament")["played"] == 36 - bot["played"]


# gVisor's CPU clock follows wall time. This adds up only the steps too short to hold a preemption.
BURN = """
import time
def burn(seconds):
    last = time.perf_counter()
    while seconds > 0:
        sum(range(500))
        step, last = time.perf_counter() - last, time.perf_counter()
        seconds -= step if step < 0.0005 else 0
"""


def test_under_gvisor_and_load_60_ms_never_faults_and_150_always_does(arena, busy_loops):
    arena.bot(deciding("burn(0.06)", BURN), "within")
    excess = deciding("burn(0.15)", BURN)
    replay = arena.play(excess, "within", "--sandbox", "gvisor", max_ticks=50, forfeit_faults=51)
    print("slowest 60 ms call, in µs:", arena.sql("SELECT b_slowest_call_us FROM matches"))
    assert [fault["tick"] for fault in notes(replay, "faults")] == list(range(50))
    assert notes(replay, "faults", "b") == []


def test_under_gvisor_a_quick_bot_cannot_fill_its_wall_with_empty_files(arena):
    body = "for i in range(8): os.mkdir(f'/tmp/{state.tick}-{i}'.ljust(250, 'x'))"
    rules = dict(max_ticks=100_000, memory_mib=64, tick_ms=3000)
    replay = arena.play(deciding(body, "import os"), "idle", "--sandbox", "gvisor", **rules)
    (fault,) = notes(replay, "faults")
    assert "run out of memory" in fault["message"] and replay["result"]["winner"] == "b"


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
def test_a_late_match_is_played_again_and_the_second_must_repeat_it(arena, way, opening, faults):
    arena.bot(late_until(time.time() + 4, opening))
    event = "mine", "idle", "--seeds=1", "--jobs=1", *arena.rules(max_ticks=3, tick_ms=4000)
    if way == "shard":
        arena.run("shard", "play", *arena.json("shard", "plan", *event)["shards"], "--jobs=1")
        arena.run("shard", "merge")
    arena.run("tournament", *event)
    assert arena.sql("SELECT count(*), sum(a_faults + b_faults) FROM matches") == [(2, faults)]
    assert len(list(arena.home.rglob("*.gz"))) == 2
    assert arena.json("verify", "--all")["verified"] == 2
