"""The commands that people wait on, each with a small and a large input."""

import subprocess
import time
from pathlib import Path


def bench_commands(program):
    def seconds(*arguments, before=()):
        began = time.perf_counter()
        command = [*before, program, *map(str, arguments), "--home=commands"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return time.perf_counter() - began

    hill = "--rules=hill"
    seconds("init", "starter", hill)
    for size, bot, other in ("small", "starter", "squatter"), ("large", "seer", "maverick"):
        Path("long.json").write_text('{"max_ticks": 5000, "ranged_uses": 0}')
        fight = (bot, other, hill) if size == "small" else ("kiter", "idle", "--rules=long.json")
        runs = {
            "check": ("check", bot, hill),
            "practice": ("practice", bot, hill),
            "compare": ("compare", bot, other, hill),
            "rate": ("rate", bot, hill),
            "match": ("match", *fight, "--replay=fight.gz"),
            "export html": ("export", "fight.gz", "-o", "fight.html"),
            "export gif": ("export", "fight.gz", "-o", "fight.gif"),
        }
        for name, arguments in runs.items():
            print(f"{name}, {size}: {seconds(*arguments):.2f} s", flush=True)
    code = Path("starter/bot.py").read_text()
    for number in range(20):
        Path(f"like{number}.py").write_text(f"{code}# {number}\n")
    bots = Path().glob("like*.py")
    took = seconds("rate", *bots, hill, "--seeds=1", before=("taskset", "-c", "0"))
    print(f"rate, one core and one seed: {20 / took:.2f} bots like the starter a second")
