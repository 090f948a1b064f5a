"""Measure botarena beside its references, interleaved: bench.py [PART...]

Runs on a shared machine vary, so each ratio is taken within a round, and its median is shown.
"""

import argparse
import contextlib
import json
import os
import re
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil

import real_bots
from big_ledger import add_a_year, make_big_ledger, make_wide_ledger
from balance import bench_rules
from commands import bench_commands
from in_browser import bench_browser  # which puts the tests' helpers on the path
from neighbours import bench_neighbours
from sshd import ssh_command

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
PROGRAM, REFERENCES = BUILD / "bin/botarena", BUILD / "bench/references"
CORES = sorted(os.sched_getaffinity(0))[:2]
PYTHON = ["/usr/bin/python3", "-I", "-S"]
# It moves on every tick, so that no frame is cheaper to record than a real one.
BOT = """def decide(state, memory):
    return {"type": "move", "dx": 0.3 if state["tick"] % 64 < 32 else -0.3, "dy": 0.01}, memory
"""
TRIVIAL = "a.py", "b.py", "c.py", "d.py"
EXAMPLES = "dodger", "flanker", "kiter", "rusher", "skirmisher", "turtle"
BUBBLEWRAP = (
    "bwrap --unshare-all --die-with-parent --ro-bind /usr /usr --symlink usr/lib /lib "
    "--symlink usr/lib64 /lib64 --tmpfs /tmp"
).split()


def start(*command, cores=2, stdout=subprocess.DEVNULL):
    pinned = ["taskset", "-c", ",".join(map(str, CORES[:cores]))] if cores < os.cpu_count() else []
    return subprocess.Popen([*pinned, *map(str, command)], stdout=stdout)


def seconds(*command, **how):
    began = time.perf_counter()
    assert start(*command, **how).wait() == 0, command
    return time.perf_counter() - began


def settings(ticks, matches):
    """An empty home, and the flags for this many matches of two trivial bots."""
    folder = Path(tempfile.mkdtemp(dir="."))
    (folder / "rules.json").write_text(json.dumps({"max_ticks": ticks}))
    os.sync()
    return "--home", folder / "home", "--rules", folder / "rules.json", "--seeds", matches // 2


def tournament(ticks, matches, cores=1, program=PROGRAM):
    return seconds(program, "tournament", "a.py", "b.py", *settings(ticks, matches), cores=cores)


def practice(ticks):
    return seconds(PROGRAM, "practice", "a.py", "--against", "b.py", *settings(ticks, 2), cores=1)


def usual(ticks, matches):
    worker = [*BUBBLEWRAP, *PYTHON, "-c", (HERE / "usual_worker.py").read_text(), BOT]
    return seconds(REFERENCES, "usual", ticks, matches, *worker, cores=1)


def peak_mib(matches):
    process, peak = start(PROGRAM, "tournament", "a.py", "b.py", *settings(40, matches)), 0
    while process.poll() is None:
        try:
            family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        except psutil.Error:
            pass
        time.sleep(0.005)
    return peak / 2**20


def speed_round():
    """Rows of measure, botarena's figure, the reference's figure."""
    short = tournament(40, 600)
    yield "matches/s, one core, 40 ticks; the usual way", 600 / short, 20 / usual(40, 20)
    yield "matches/s, one core, 500 ticks; the usual way", 100 / tournament(500, 100), 10 / usual(
        500, 10
    )
    floor = (
        seconds(REFERENCES, "floor", 110_000, cores=1)
        - seconds(REFERENCES, "floor", 10_000, cores=1)
    ) * 10
    yield "µs for one more tick; the floor", (practice(55_000) - practice(5_000)) * 10, floor
    long, brief = tournament(50_000, 2), tournament(5_000, 2)
    yield "µs for one more tick, recorded; the floor", (long - brief) / 0.09, floor
    yield "s for ten times the ticks; for one", long, brief
    yield "s for ten times the matches; for one", short, tournament(40, 60)
    for ticks, matches in (40, 1600), (500, 300):
        two, one = (matches / tournament(ticks, matches, cores) for cores in (2, 1))
        yield f"matches/s, two cores, {ticks} ticks; one core", two, one
    pairs = [
        (
            seconds(PROGRAM, "match", "rusher", "idle", "--home", "home"),
            seconds(*PYTHON, "-c", "pass"),
        )
        for _ in range(15)
    ]
    yield "ms for a short match; starting Python", *(
        1000 * statistics.median(side) for side in zip(*pairs)
    )
    yield "MiB (PSS), two cores, 2,000 matches; 200", peak_mib(2000), peak_mib(200)


def merge(cores):
    """Into a home that has none of the matches yet."""
    home = Path(tempfile.mkdtemp(dir=".")) / "home"
    shutil.copytree("unmerged", home)
    os.sync()
    return seconds(PROGRAM, "shard", "merge", "played", "--home", home, cores=cores)


def round_robin(bots, sandbox):
    return seconds(PROGRAM, "tournament", *bots, *settings(500, 20), "--sandbox", sandbox, cores=1)


def beside_round(other):
    def tick(program):
        return (tournament(50_000, 2, 1, program) - tournament(5_000, 2, 1, program)) / 0.09

    yield "µs for one more tick, recorded; the other build", tick(PROGRAM), tick(other)
    paces = (100 / tournament(500, 100, 1, program) for program in (PROGRAM, other))
    yield "matches/s, one core, 500 ticks; the other build", *paces


def remote_round(ssh):
    there = f"env PATH={PROGRAM.parent}:/usr/bin"
    for name, bots, seeds in ("trivial bots", TRIVIAL, 100), ("examples", EXAMPLES, 30):

        def pace(*flags):
            took = seconds(PROGRAM, "tournament", *bots, *settings(500, 2 * seeds), *flags)
            return len(bots) * (len(bots) - 1) * seeds / took

        local = pace()
        for way, command in ("ssh", ssh), ("env", ""):
            remotes = [f"--remote={command} {there} taskset -c {core}" for core in CORES]
            yield f"matches/s, {name}, two by {way}; two lanes", pace(*remotes), local


def gvisor_round():
    """Two `cat`s in gVisor echo as many frames as the tournament has ticks."""
    matches = 600
    flags = *settings(100, matches), "--sandbox=gvisor"
    ours = seconds(PROGRAM, "tournament", "a.py", "b.py", *flags, cores=1)
    state = f"--root={Path('runsc').resolve()}"
    cat = "runsc", "--network=none", "--ignore-cgroups", state, "do", "cat"
    floor = seconds(REFERENCES, "floor", 100 * matches, 1, *cat, cores=1)
    yield "s for 600 matches of 100 ticks, gvisor; two cats", ours, floor


def merge_round():
    yield "matches/s merged, two cores; one core", 600 / merge(2), 600 / merge(1)


def bench_merge(rounds):
    flags = "--seeds=20", "--shard-size=600", "--home=unmerged", "--shard-dir=played"
    seconds(PROGRAM, "shard", "plan", *EXAMPLES, *flags)
    seconds(PROGRAM, "shard", "play", "played/shard-0.json")
    compare(merge_round, rounds)


def compare(one_round, rounds):
    print(f"{'measure; reference':48} {'botarena':>9} {'reference':>9} {'ratio':>6}  range")
    for rows in zip(*[list(one_round()) for _ in range(rounds)]):
        ours, theirs = (statistics.median(row[column] for row in rows) for column in (1, 2))
        ratios = [row[1] / row[2] for row in rows]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(
            f"{rows[0][0]:48} {ours:9.2f} {theirs:9.2f} {statistics.median(ratios):6.2f}  {spread}"
        )


def load(url, name, *script):
    command = ["wrk", "--threads=1", "--connections=16", "--duration=4s", "--latency", *script, url]
    report = subprocess.check_output(command, text=True)
    assert "Non-2xx" not in report and "Socket errors" not in report, report
    rate, slowest = (re.search(rf"{key}\s+(\S+)", report)[1] for key in ("Requests/sec:", " 99%"))
    print(f"{name:48} {float(rate):9.0f} pages/s, 99% within {slowest}")


def bench_ledger():
    make_big_ledger(PROGRAM, "big")
    for command in "leaderboard", "tournament":
        took = statistics.median(seconds(PROGRAM, command, "--home", "big") for _ in range(5))
        print(f"{command + ', 1,000 bots and 999,001 matches':48} {took:9.2f} s")
    print(f"the ledger: {os.path.getsize('big/ledger.db') / 999_001:.0f} bytes a match")
    listing = subprocess.check_output([PROGRAM, "matches", "--home=big", "--json", "--limit=50000"])
    Path("ids").write_text("\n".join(match["id"] for match in json.loads(listing)["matches"]))
    with serving("big") as url:
        for when in "idle", "beside a tournament":
            event = "tournament", "dodger", "kiter", "rusher", "--seeds=1000", "--home=big"
            running = start(PROGRAM, *event) if when != "idle" else None
            load(url, f"leaderboard page, {when}")
            load(url, f"50,000 different match pages, {when}", "--script", HERE / "matches.lua")
        assert running.poll() is None
        running.terminate()
        running.wait()


@contextlib.contextmanager
def serving(home):
    arguments = [PROGRAM, "serve", "--home", home, "--listen=127.0.0.1:0", "--json"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()


def first_view_ms(url):
    began = time.perf_counter()
    urllib.request.urlopen(url).read()
    return 1000 * (time.perf_counter() - began)


def bench_history():
    make_big_ledger(PROGRAM, "year")
    for when in "no history", "a year's history":
        with serving("year") as url:
            first_view_ms(url + "/bots/0000000b")
            bot = statistics.median(first_view_ms(f"{url}/bots/{n:08x}") for n in range(20, 60))
            front = statistics.median(first_view_ms(f"{url}/?page={n}") for n in range(1, 10))
        size = os.path.getsize("year/ledger.db") / 1e6
        print(f"{when}: {size:.1f} MB; a bot's page {bot:.1f} ms, the leaderboard {front:.1f} ms")
        if when == "no history":
            add_a_year(PROGRAM, "year")


def real_round(program):
    for name, seeds, bots in real_bots.fields():
        home = Path(tempfile.mkdtemp(dir=".")) / "home"
        flags = "--home", home, "--rules=hill", "--seeds", seeds
        os.sync()
        ours = seconds(program, "tournament", *bots, *flags, cores=1)
        with open("ticks", "w") as ticks:
            script = *PYTHON, "-B", HERE / "real_bots.py"
            plain = seconds(*script, "hill", seeds, *bots, cores=1, stdout=ticks)
        with contextlib.closing(sqlite3.connect(home / "ledger.db")) as ledger:
            (recorded,) = ledger.execute("SELECT sum(ticks) FROM matches").fetchone()
        assert recorded == int(Path("ticks").read_text()), "the two sides played different matches"
        yield f"matches/s, {name}; plain Python", 2 * seeds / ours, 2 * seeds / plain


def bench_kit():
    Path("stepping.py").write_text(real_bots.STEPPING)
    flags = "--home=stepping", *settings(20, 2)[2:4], "--json"
    match = json.loads(subprocess.check_output([PROGRAM, "match", "stepping.py", "idle", *flags]))
    logs = subprocess.check_output([PROGRAM, "show", match["replay"], "--logs"], text=True)
    paces = map(float, re.findall(r"A\| ([\d.]+)", logs))
    print(f"the kit in a sandbox: {statistics.median(paces):.0f} steps/s")


def bench_scale():
    """What docs/cluster.md works from."""
    event = *EXAMPLES, "--seeds=10"
    seconds(PROGRAM, "shard", "plan", *event, "--shard-size=300", "--home=scale")
    playing = seconds(PROGRAM, "shard", "play", "shards/shard-0.json", cores=1)
    merging = seconds(PROGRAM, "shard", "merge", "--home=scale", cores=1)
    sizes = [path.stat() for path in Path("scale/replays").rglob("*.gz")]
    print(f"six examples: {300 / playing:.0f} matches/s played, {300 / merging:.0f} merged")
    print(f"a replay: {statistics.mean(size.st_blocks * 512 for size in sizes):.0f} bytes on disk")
    make_wide_ledger(PROGRAM, "wide", 100_000)
    began = time.perf_counter()
    _, _, usage = os.wait4(start(PROGRAM, "leaderboard", "--home=wide").pid, 0)
    took = time.perf_counter() - began
    print(f"leaderboard, 100,000 bots: {took:.1f} s, {usage.ru_maxrss >> 10} MiB")
    for sandbox in "oci:runc", "microvm:emulated":
        flags = *settings(500, 10), "--sandbox", sandbox
        took = seconds(PROGRAM, "tournament", "idle", "sniper", *flags, cores=1)
        print(f"{sandbox}: {10 / took:.2f} matches/s of 500 ticks, on one core")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = "real speed gvisor merge ledger history remote scale neighbours kit commands"
    parts += " browser"
    parser.add_argument("parts", nargs="*", default=parts.split())
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--beside", type=os.path.abspath, help="another build's botarena")
    asked = parser.parse_args()
    programs = [PROGRAM, *filter(None, [asked.beside])]
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:  # on a disk, as a home would be
        os.chdir(scratch)
        for name in TRIVIAL:
            Path(name).write_text(f"{BOT}# {name}\n")
        if "real" in asked.parts:
            for program in programs:
                print(program)
                compare(lambda: real_round(program), asked.rounds)
        if "speed" in asked.parts:
            compare(speed_round, asked.rounds)
        if asked.beside and "speed" in asked.parts:
            compare(lambda: beside_round(asked.beside), asked.rounds)
        if "remote" in asked.parts:
            with ssh_command(Path(scratch)) as ssh:
                compare(lambda: remote_round(ssh), asked.rounds)
        if "gvisor" in asked.parts:
            compare(gvisor_round, asked.rounds)
        if "merge" in asked.parts:
            bench_merge(asked.rounds)
        for rules in {"brawl", "hill"} & set(asked.parts):
            bench_rules(PROGRAM, rules)
        if "kit" in asked.parts:
            bench_kit()
        if "commands" in asked.parts:
            bench_commands(PROGRAM)
        if "scale" in asked.parts:
            bench_scale()
        if "neighbours" in asked.parts:
            bench_neighbours(PROGRAM, asked.rounds)
        if "browser" in asked.parts:
            for program in programs:
                print(program)
                bench_browser(program, asked.rounds)
        if "ledger" in asked.parts:
            bench_ledger()
        if "history" in asked.parts:
            bench_history()
