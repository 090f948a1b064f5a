"""Ten thousand matches, and fifty kills."""

import time

import psutil

from harness import IDLE
from ladders import make_ladder, survive_kills


def holdings(process):
    """The descriptors and KiB of the engine and its fork server, at their lowest just now."""
    samples = []
    for _ in range(20):
        family = [process, *process.children()]
        resident = sum(member.memory_info().rss for member in family) >> 10
        samples.append((sum(member.num_fds() for member in family), resident))
        time.sleep(0.005)
    return min(sample[0] for sample in samples), min(sample[1] for sample in samples)


def test_ten_thousand_matches_leak_no_descriptor_or_memory(arena):
    bots = [arena.bot(f"{IDLE}#{number}", f"bot{number}") for number in range(4)]
    arena.run("match", "idle", "idle")  # so that there is a ledger to watch
    flags = "--seeds", 1000, "--jobs", 1, *arena.rules(max_ticks=10)
    process = arena.start("tournament", *bots, *flags)
    seen = {}
    for mark in 1000, 11000:
        while (arena.sql("SELECT max(number) FROM matches")[0][0] or 0) < mark:
            assert process.poll() is None
            time.sleep(0.2)
        seen[mark] = holdings(psutil.Process(process.pid))
    print("(descriptors, KiB) by matches played:", seen)
    assert process.wait() == 0
    # One duel holds 8 descriptors, and SQLite's page cache grows to 2 MB.
    assert seen[11000][0] <= seen[1000][0] + 8 and seen[11000][1] <= seen[1000][1] + 2500


def test_fifty_kills_leave_the_standings_of_a_clean_run(arena):
    make_ladder(arena, ["rusher", "idle", "sniper", "kiter", "wanderer", "turtle"] * 2, seeds=40)
    progress, total = survive_kills(arena, 50)
    print("matches after each kill:", progress, "of", total)
    assert 0 < progress[-1] < total
