"""A wall lasts for one bot's matches, and carries nothing from one to the next."""

import contextlib
import json
import os
import shutil
import time
from pathlib import Path

import psutil
import pytest

from harness import EMULATED, IDLE, deciding, is_worker, printed, read_replay, wait_for

WALLED = ["gvisor", EMULATED]

# It looks for traces, leaves some, and looks again, which shows that it would have seen them.
TRACER = """
import builtins, ctypes, json, math, os, signal
libc = ctypes.CDLL(None)
libc.malloc.restype = ctypes.c_void_p

def is_open(descriptor):
    try:
        return bool(os.fstat(descriptor))
    except OSError:
        return False

def look():
    heap = b"".join(ctypes.string_at(libc.malloc(4000), 4000) for _ in range(50))
    print(json.dumps({
        "files": os.listdir("/tmp"),
        "descriptors": list(filter(is_open, range(64))),
        "heap": heap.count(167) > 3000,
        "modules": hasattr(math, "trace") or hasattr(builtins, "trace"),
        "environment": dict(os.environ),
        "process": [os.getcwd(), signal.alarm(0)],
    }))

def leave():
    os.dup2(os.open("/tmp/trace", os.O_CREAT | os.O_RDWR), 40)
    blocks = [libc.malloc(4000) for _ in range(50)]
    for block in blocks[::2]:
        libc.free(ctypes.c_void_p(ctypes.memset(block, 167, 4000)))
    math.trace = builtins.trace = os.environ["TRACE"] = "left"
    signal.alarm(900)
"""


def walls_of(process):
    with contextlib.suppress(psutil.Error):
        return list(filter(is_worker, psutil.Process(process.pid).children(recursive=True)))
    return []


def start_matches(arena, sandbox, *bots, seeds=1):
    """A round robin on one lane. As a shard it has no trials, which would need walls too."""
    rules = arena.rules(max_ticks=2, tick_ms=30_000, load_ms=60_000)
    arena.run("shard", "plan", *bots, "--seeds", seeds, "--shard-size", 100, *rules)
    return arena.start("shard", "play", "shards/shard-0.json", "--sandbox", sandbox, "--jobs", 1)


@pytest.fixture
def count_walls(arena):
    """Waits for a command, and gives how many walls it started."""
    log = arena.write("runsc.log", "")
    real = shutil.which("runsc", path=arena.environment["PATH"])
    arena.write("bin/runsc", f'#!/bin/sh\necho "$@" >> {log}\nexec {real} "$@"\n').chmod(0o755)
    arena.environment["PATH"] = f"{arena.folder}/bin:{arena.environment['PATH']}"

    def count(process):
        machines = set()  # QEMU is not found on the PATH, and one lasts for seconds
        while any("microvm" in str(word) for word in process.args) and process.poll() is None:
            machines.update(walls_of(process))
            time.sleep(0.05)
        assert process.wait() == 0, process.communicate()
        return len(machines) + log.read_text().split().count("run")

    return count


@pytest.mark.parametrize("sandbox", WALLED)
def test_nothing_passes_from_one_match_to_the_next_in_the_same_wall(arena, count_walls, sandbox):
    arena.bot(deciding("look() if state.tick else print(os.getpid()) or look() or leave()", TRACER))
    assert count_walls(start_matches(arena, sandbox, "mine", "idle", seeds=2)) == 2
    arena.run("shard", "merge")
    rows = arena.sql("SELECT replay, iif(a_name = 'mine', 'a', 'b') FROM matches")
    seen = [printed(read_replay(arena.home / path), side) for path, side in rows]
    assert len(seen) == 4 and len(set(seen)) == 1
    pid, before, after = map(json.loads, seen[0].splitlines())
    # When process 1 of a namespace ends, the kernel ends whatever else is in it.
    assert pid == 1 and before["files"] == []
    assert all(before[kind] != after[kind] for kind in before), (before, after)


@pytest.mark.soak
def test_a_wall_holds_no_more_processes_after_many_matches_than_after_a_few(arena):
    process = start_matches(arena, "gvisor", "idle", "sniper", seeds=20)
    wall, most = wait_for(lambda: walls_of(process))[0], 0
    with contextlib.suppress(psutil.NoSuchProcess):
        while process.poll() is None:
            most = max(most, len(wall.children(recursive=True)))
            time.sleep(0.02)
    assert process.wait() == 0 and 0 < most < 12  # of 40 workers


def test_each_bot_has_a_wall_of_its_own_for_all_its_pairings(arena, count_walls):
    bots = [arena.bot(f"{IDLE}# {name}", name) for name in "abc"]
    flags = "--sandbox=gvisor", "--seeds=2", "--jobs=1", *arena.rules(max_ticks=2)
    tournament = arena.start("tournament", *bots, *flags)
    assert count_walls(tournament) == 3 + 1  # and `idle`, against which each is tried first


def test_runsc_as_an_oci_runtime_gets_a_container_for_each_worker(arena, count_walls):
    assert count_walls(start_matches(arena, "oci:runsc", "sniper", "idle")) == 4


@pytest.mark.parametrize("trouble", ["1 / 0", "os.abort()"])
def test_a_wall_in_which_anything_went_wrong_is_not_used_again(arena, count_walls, trouble):
    arena.bot(deciding(f"{trouble} if state.tick else 0", "import os"))
    assert count_walls(start_matches(arena, "gvisor", "mine", "idle", seeds=2)) == 4 + 1


def count_pipes(process):
    links = Path(f"/proc/{process.pid}/fd").iterdir()
    return sum(os.readlink(link).startswith("pipe:") for link in links)


@pytest.mark.soak
def test_a_wall_that_is_killed_while_it_waits_is_replaced(arena):
    slow = deciding("time.sleep(0.7)", "import time")
    bots = [arena.bot(f"{slow}# {name}", name) for name in "abc"]
    process = start_matches(arena, "gvisor", *bots)
    wait_for(lambda: len(walls_of(process)) == 3)

    def waiting():
        with contextlib.suppress(FileNotFoundError):
            fewest, *others = sorted((count_pipes(wall), wall.pid) for wall in walls_of(process))
            return fewest[0] < others[0][0] and fewest[1]

    psutil.Process(wait_for(waiting)).kill()
    assert process.wait() == 0, process.communicate()
    arena.run("shard", "merge")
    assert arena.sql("SELECT count(*), sum(a_faults + b_faults) FROM matches") == [(6, 0)]
