"""A bot is charged its own time, and nobody else's."""

import signal
import time

import pytest

from harness import SANDBOXES, deciding, notes, sampled
from misbehaving import FRAME

BURN = """
import os, struct, time
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
"""


def late_ticks(replay, side="a"):
    faults = notes(replay, "faults", side)
    assert {fault["cause"] for fault in faults} <= {"late"}
    return [fault["tick"] for fault in faults]


@pytest.mark.xdist_group("load")  # one set of busy loops at a time
@pytest.mark.parametrize("sandbox", sampled(SANDBOXES[:3]))
@pytest.mark.parametrize("excess", ["burn(0.15)", "time.sleep(0.2)"])
def test_under_load_60_ms_never_faults_and_too_much_always_does(arena, busy_loops, sandbox, excess):
    arena.bot(deciding("burn(0.06)", BURN), "within")
    replay = arena.play(deciding(excess, BURN), "within", "--sandbox", sandbox, max_ticks=4)
    assert late_ticks(replay) == [0, 1, 2, 3] and late_ticks(replay, "b") == []


@pytest.mark.soak
def test_under_gvisor_and_load_a_sleep_is_charged_as_it_is_elsewhere(arena, busy_loops):
    body = """
        while state.tick == 1:
            pass
        time.sleep([0.05, 0, 9, 0.6][state.tick])"""
    replay = arena.play(deciding(body, BURN), "idle", "--sandbox", "gvisor", max_ticks=4)
    assert late_ticks(replay) == [1, 2, 3]


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_an_import_inside_decide_is_in_time(arena, sandbox):
    assert late_ticks(arena.play(deciding("import logging"), "idle", "--sandbox", sandbox)) == []


def test_sleeping_and_computing_add_up(arena):
    body = "burn(0.07); time.sleep(0.09 if state.tick == 1 else 0)"
    assert late_ticks(arena.play(deciding(body, BURN))) == [1]


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_stopping_and_continuing_the_engine_faults_nobody(arena, sandbox):
    process, _ = arena.start_slow_match("--sandbox", sandbox, *arena.rules(max_ticks=40), "--json")
    for pause in (0.3, 1.2, 0.05):
        time.sleep(0.1)
        process.send_signal(signal.SIGSTOP)
        time.sleep(pause)
        process.send_signal(signal.SIGCONT)
    assert process.wait() == 0
    assert arena.sql("SELECT a_faults, b_faults, ticks FROM matches") == [(0, 0, 40)]


def test_answering_early_and_computing_on_is_charged_to_the_next_call(arena):
    # It forges its answer to tick 0 and computes while the opponent thinks. It never returns.
    body = f"""
        os.write(4, {FRAME.format(0)})
        burn(0.15)
        os.write(4, {FRAME.format(1)})
        time.sleep(5)"""
    arena.bot(deciding("burn(0.08)", BURN), "thinker")
    replay = arena.play(deciding(body, BURN), "thinker", max_ticks=2)
    assert [fault["tick"] for fault in notes(replay, "faults")] == [1]
    assert late_ticks(replay, "b") == []


def test_a_bot_that_stops_reading_its_requests_is_still_charged_for_sleep(arena):
    # Its forged answers last until the pipe to it is full.
    body = f"os.write(4, b''.join({FRAME.format('t')} for t in range(800))); time.sleep(500)"
    result = arena.play(deciding(body, BURN), max_ticks=1000)["result"]
    assert (result["winner"], result["reason"]) == ("b", "forfeit")
