"""Every interface that people wait on, each with a small and a large input."""

import json
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "helpers"))

from harness import ROOT  # noqa: E402
from ladders import enter  # noqa: E402
from neighbours import FIELD, new_arena, new_host  # noqa: E402
from webclient import Web  # noqa: E402

HILL = "--rules=hill"


def timed(name, action, *arguments, **options):
    began = time.perf_counter()
    action(*arguments, **options)
    print(f"{name}: {time.perf_counter() - began:.2f} s", flush=True)


def call_try_bot(web, code):
    call = {"name": "try_bot", "arguments": {"code": code}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    assert b"/matches/" in web.request("/mcp", json.dumps(request))


def bench_authoring(arena, size, bot, other, fight):
    timed(f"check, {size}", arena.run, "check", bot, HILL)
    timed(f"practice, {size}", arena.run, "practice", bot, HILL)
    timed(f"compare, {size}", arena.run, "compare", bot, other, HILL)
    timed(f"rate, {size}", arena.run, "rate", bot, HILL)
    timed(f"match, {size}", arena.run, "match", *fight, "--replay=fight.gz")
    for kind in "html", "gif":
        timed(f"export {kind}, {size}", arena.run, "export", "fight.gz", "-o", f"fight.{kind}")


def bench_ladder(arena, size, code, entrants):
    arena.run("tournament", "--new-season", HILL, "--seeds=2")
    for number in range(entrants):
        enter(arena, FIELD[number % len(FIELD)], f"bot{number}", extra=f"# {number}\n")
    arena.run("tournament")
    host = new_host(arena)
    url = host.push("ann/bot", {"bot.py": code, "bot.yaml": "name: mine\nllm: none"})
    timed(f"submit, {size}", arena.run, "submit", url, *host.trust)
    host.stop()
    timed(f"site, {size}", arena.run, "site", "www")
    timed(f"site again, {size}", arena.run, "site", "www")
    web = Web(arena)
    timed(f"/try, {size}", web.try_out, code)
    timed(f"try_bot, {size}", call_try_bot, web, f"{code}# another\n")
    web.stop()


def bench_commands(program):
    small, large = new_arena(program, "small"), new_arena(program, "large")
    small.run("init", "starter", HILL)
    starter = (small.folder / "starter/bot.py").read_text()
    bench_authoring(small, "small", "starter", "squatter", ("starter", "squatter", HILL))
    bench_ladder(small, "small", starter, 3)
    long_fight = "kiter", "idle", *large.rules(max_ticks=5000, ranged_uses=0)
    bench_authoring(large, "large", "seer", "maverick", long_fight)
    bench_ladder(large, "large", (ROOT / "bots-examples/rivals/hill/seer.py").read_text(), 40)

    bots = [small.write(f"like{number}.py", f"{starter}# {number}\n") for number in range(20)]
    rating = "rate", *bots, HILL, "--seeds=1"
    timed("rate, 20 starters, one core and seed", small.run, *rating, before=("taskset", "-c", "0"))
