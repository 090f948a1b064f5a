"""How well the brawl rules meet their goals, among the strong bots in brawlers/."""

import collections
import gzip
import json
import statistics
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
RANKING_SEEDS, FRESH_SEEDS = ("--seed=500", "--seeds=3"), ("--seed=1000", "--seeds=20")


def ask(program, *arguments):
    return json.loads(subprocess.check_output([program, *arguments, "--rules=brawl", "--json"]))


def print_games(home):
    replays = [json.load(gzip.open(path)) for path in Path(home).rglob("*.json.gz")]
    results = [replay["result"] for replay in replays]
    draws = [result["winner"] == "draw" for result in results]
    knockouts = [one["reason"] == "knockout" and one["winner"] != "draw" for one in results]
    damage = collections.Counter()
    for tick in (tick for replay in replays for tick in replay["ticks"]):
        for event in tick.get("events", []):
            damage[event.get("attack")] += event.get("damage", 0)
    print(f"{len(results)} games: {statistics.mean(knockouts):.1%} won by knockout")
    print(f"{statistics.mean(draws):.1%} drawn")
    print(f"median {statistics.median(result['ticks'] for result in results)} ticks")
    print(f"shots did {damage['ranged'] / damage.total():.1%} of the damage")


def bench_brawl(program):
    bots = sorted((HERE / "brawlers").glob("*.py"))
    standings = ask(program, "tournament", *bots, "--home=ranking", *RANKING_SEEDS)["standings"]
    best = [HERE / f"brawlers/{row['name']}.py" for row in standings[:5]]
    print("the best five:", *(bot.stem for bot in best))
    ask(program, "tournament", *best, "--home=best", *FRESH_SEEDS)
    print_games("best")
    ask(program, "init", "plain")
    against = [f"--against={bot}" for bot in best]
    for row in ask(program, "practice", "plain", *against, *FRESH_SEEDS)["opponents"]:
        print(f"{row['name']} beat the starter bot in {row['losses']} of 40 games")
