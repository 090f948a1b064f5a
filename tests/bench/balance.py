"""How well the brawl and hill rules meet their goals, among their rivals."""

import collections
import gzip
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
RIVALS = HERE.parents[1] / "bots-examples/rivals"
# No tuning has used these.
FRESH_SEEDS = "--seed=1000", "--seeds=20"
# Added to a bot that mixes its moves: where it would defend, it draws again, or at last swings.
NEVER_DEFENDS = """
def decide(state, memory, own=decide):
    import copy
    for _ in range(6):
        action, after = own(state, copy.deepcopy(memory))
        if action["type"] != "defend":
            return action, after
    return {"type": "attack_melee"}, after
"""


class Bench:
    def __init__(self, program, rules, seeds=FRESH_SEEDS):
        self.program, self.flags = program, (f"--rules={rules}", *seeds, "--json")

    def ask(self, *arguments):
        return json.loads(subprocess.check_output([self.program, *arguments, *self.flags]))

    def practise(self, bot, *opponents):
        return self.ask("practice", bot, *(f"--against={other}" for other in opponents))

    def league(self, bots):
        """The bots from the best down, and the replays."""
        with tempfile.TemporaryDirectory() as home:
            standings = self.ask("tournament", *bots, f"--home={home}")["standings"]
            replays = [json.load(gzip.open(path)) for path in Path(home).rglob("*.json.gz")]
        for row in standings:
            print(f"  {row['name']}: {row['wins']}-{row['draws']}-{row['losses']}")
        by_name = {bot.stem: bot for bot in bots}
        return [by_name[row["name"]] for row in standings], replays


def first_to_lead(replay):
    for tick in replay["ticks"]:
        a, b = (side["hp"] for side in tick["after"])
        if a != b:
            return "a" if a > b else "b"


def print_games(replays):
    results = [replay["result"] for replay in replays]
    won = [replay for replay in replays if replay["result"]["winner"] != "draw"]
    knockouts = sum(replay["result"]["reason"] == "knockout" for replay in won)
    left = [max(replay["result"]["hp"]) / replay["rules"]["starting_hp"] for replay in won]
    damage, actions = collections.Counter(), collections.Counter()
    for tick in (tick for replay in replays for tick in replay["ticks"]):
        actions.update(action["type"] for action in tick["actions"])
        for event in tick.get("events", []):
            damage[event.get("attack", event["type"])] += event.get("damage", 0)
    shares = {
        "won by knockout": knockouts / len(replays),
        "drawn": 1 - len(won) / len(replays),
        "the winner's median HP": statistics.median(left),
        **{f"damage by {kind}": part / damage.total() for kind, part in (+damage).items()},
        "ticks of defend": actions["defend"] / actions.total(),
        "won by side A": statistics.mean(one["result"]["winner"] == "a" for one in won),
        "won by the first to lead": statistics.mean(
            one["result"]["winner"] == first_to_lead(one) for one in won
        ),
    }
    median = statistics.median(result["ticks"] for result in results)
    print(f"{len(replays)} matches, with a median of {median} ticks")
    print(*(f"  {what}: {share:.1%}" for what, share in shares.items()), sep="\n")


def print_hill_trials(bench, ranked):
    best = ranked[0]
    mirror = bench.practise(best, best)
    print(f"{best.stem} against itself: {mirror['draws']} of {len(mirror['games'])} drawn")
    Path("unguarded.py").write_text(best.read_text() + NEVER_DEFENDS)
    unguarded = bench.practise("unguarded.py", best)
    assert unguarded["problems"] == []
    print(f"against itself without defend: {1 - unguarded['score']:.1%} of the points")
    for trick in sorted((HERE / "tricks").glob("*.py")):
        print(f"{trick.stem}: {bench.practise(trick, *ranked)['score']:.1%} of the points")


def bench_rules(program, rules):
    bench = Bench(program, rules)
    ranked, replays = bench.league(sorted((RIVALS / rules).glob("*.py")))
    print_games(replays)
    subprocess.check_output([program, "init", rules + "-starter", f"--rules={rules}"])
    print(f"the starter: {bench.practise(rules + '-starter', *ranked)['score']:.1%} of the points")
    if rules == "hill":
        print_hill_trials(bench, ranked)
