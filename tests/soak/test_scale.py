"""What the manual says of hill-1 and of `rate`, on real bots."""

import json
import statistics
import time

from harness import IDLE, ROOT, process_status

STEPS = json.loads((ROOT / "bots-examples/scales/hill-1/scale.json").read_text())["opponents"]


def test_the_top_bot_beats_the_rivals(arena):
    flags = "--rules=hill", "--against=rivals", "--seed=500", "--seeds=50"
    report = arena.json("practice", STEPS[-1]["name"], *flags)
    print(report["wins"], "of 500")
    assert report["wins"] >= 450


def test_the_interval_holds_on_real_bots(arena):
    bots = "kiter", "flanker", "wanderer", "pupil", "squatter"
    runs = [arena.json("rate", *bots, "--rules=hill", f"--seed={6 * n}")["bots"] for n in range(8)]
    held = 0
    for rows in zip(*runs):
        ratings = [row["rating"] for row in rows]
        held += sum(row["low"] <= statistics.mean(ratings) <= row["high"] for row in rows)
        print(rows[0]["name"], ratings)
    assert held >= 0.95 * len(bots) * len(runs)


def test_memory_is_flat_over_10000_bots(arena):
    arena.run("rate", "--new-scale=tiny", "idle", "rusher", "--seeds=1", *arena.rules(max_ticks=1))
    bots = [arena.write(f"{number}.py", f"{IDLE}# {number}\n") for number in range(10000)]
    peaks = []
    for count in 200, 10000:
        with open(arena.folder / "rows", "w") as rows:
            flags = "--scale=tiny", "--seeds=1", "--json"
            process = arena.start("rate", *bots[:count], *flags, stdout=rows)
            peak = 0
            while process.poll() is None:  # ru_maxrss would include this Python, before its exec
                peak = int(process_status(process).get("VmHWM", f"{peak} kB").split()[0])
                time.sleep(0.05)
        assert process.returncode == 0
        peaks.append(peak)
    print(peaks, "KiB")
    assert peaks[1] < 1.5 * peaks[0]
