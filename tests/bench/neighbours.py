"""What a slow bot costs the others, and what a slow host costs a refresh."""

import json
import os
import statistics
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "helpers"))

from gitserver import GitServer, make_certificates  # noqa: E402
from harness import IDLE, Arena  # noqa: E402
from ladders import enter, example_files, make_ladder, slowed  # noqa: E402
from webclient import Web  # noqa: E402

FIELD = ["dodger", "flanker", "kiter", "rusher", "skirmisher", "turtle", "sniper", "wanderer"]
WINDOW = 12


def new_arena(program, name):
    folder = Path(name).resolve()
    folder.mkdir()
    return Arena(program, folder)


def new_host(arena):
    make_certificates(arena.folder)
    return GitServer(arena.folder / "served", arena.folder)


def new_field(program, name, first_slow_tick):
    arena = new_arena(program, name)
    make_ladder(arena, [], seeds=30, max_ticks=500)
    if first_slow_tick is not None:
        enter(arena, "idle", "slow", extra=slowed(first_slow_tick))
    for number in range(11):  # alike, so that every pairing costs the same
        enter(arena, "kiter", f"quick{number}", extra=f"#{number}\n")
    return arena


def ordinary_matches(arenas, cores):
    """Each on a core of its own and at the same time, since the machine's speed drifts."""
    runs = [
        arena.start("tournament", "--max-time", WINDOW, before=["taskset", "-c", str(core)])
        for arena, core in zip(arenas, cores)
    ]
    time.sleep(WINDOW + 1)  # the slow match that is under way need not be waited for
    for run in runs:
        run.terminate(), run.wait()
    count = "SELECT count(*) FROM matches WHERE 'slow' NOT IN (a_name, b_name)"
    return [arena.sql(count)[0][0] for arena in arenas]


def bench_tournament(program, rounds):
    cores = sorted(os.sched_getaffinity(0))[:2]
    for name, tick in ("a slow bot", 0), ("one that was quick in its trial", 21):
        ratios = []
        for number in range(rounds):
            fields = [new_field(program, f"{tick}-{number}-{own}", own) for own in (tick, None)]
            beside, alone = ordinary_matches(fields, cores[::-1] if number % 2 else cores)
            ratios += [beside / alone]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"ordinary matches with {name}: {statistics.median(ratios):.2f} of them ({spread})")


def job_seconds(web, path, body):
    began = time.perf_counter()
    job = json.loads(web.request(path, json.dumps(body), 202))
    while job["state"] != "done":
        assert job["state"] != "failed", job
        time.sleep(0.005)
        job = json.loads(web.request(f"/api/jobs/{job['id']}"))
    return time.perf_counter() - began


def ordinary_jobs(web, host, ids, name):
    submissions, challenges = [], []
    for number in range(5):
        url = host.push(f"{name}{number}/bot", example_files("kiter", extra=f"#{name}{number}"))
        submissions += [job_seconds(web, "/bots", {"repo_url": url})]
        web.arena.run("retire", "--owner", f"{name}{number}")
        challenge = {"bot_a_id": ids[0], "bot_b_id": ids[1], "seed": number}
        challenges += [job_seconds(web, "/matches", challenge)]
    return statistics.median(submissions), statistics.median(challenges)


def bench_web(program):
    arena = new_arena(program, "web")
    host = new_host(arena)
    make_ladder(arena, FIELD, max_ticks=500)
    web = Web(arena, "--jobs-per-hour", 999, github=host)
    ids = [bot["id"] for bot in web.api("/api/bots")["bots"]]
    idle = ordinary_jobs(web, host, ids, "idle")
    url = host.push("ann/slow", example_files("skirmisher", "slow", extra=slowed()))
    web.follow(web.api("/bots", {"repo_url": url}), ["fighting"])
    (slow,) = arena.sql("SELECT id FROM bots WHERE name = 'slow'")[0]
    for seed in range(10):
        web.api("/matches", {"bot_a_id": slow, "bot_b_id": ids[0], "seed": seed})
    busy = ordinary_jobs(web, host, ids, "busy")
    assert web.api("/healthz")["open_jobs"] > 8
    for name, alone, beside in zip(["submission", "challenge"], idle, busy):
        print(f"a {name}: {alone:.2f} s idle, {beside:.2f} s by slow jobs: {beside / alone:.1f}")
    web.stop(), host.stop()


def bench_refresh(program):
    arena = new_arena(program, "refresh")
    host = new_host(arena)
    make_ladder(arena, [])
    files = {"bot.py": IDLE, "bot.yaml": "name: same\nllm: none"}
    urls = [host.push(f"ann/bot{number}", files) for number in range(200)]
    arena.run("submit", *urls, "--no-fight", *host.trust)
    host.delay, began = 0.2, time.perf_counter()
    assert arena.json("tournament", "--refresh")["problems"] == []
    print(f"refreshing 200 unchanged bots at 200 ms a request: {time.perf_counter() - began:.1f} s")
    host.stop()


def bench_neighbours(program, rounds):
    bench_refresh(program)
    bench_web(program)
    bench_tournament(program, rounds)
