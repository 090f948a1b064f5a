"""Bots that think, in a recorded and sandboxed tournament, beside the same matches in plain Python.

Run as a program, this file is that plain Python: real_bots.py RULES SEEDS BOT.py BOT.py
"""

import random
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HILL, EXAMPLES = ROOT / "bots-examples/rivals/hill", ROOT / "bots-examples"
ONE_PLY = """import botarena, math
TURNS = [(math.cos(n * math.pi / 3), math.sin(n * math.pi / 3)) for n in range(6)]

def worth(game):
    me, foe, hill = game.a, game.b, game.hill
    value = me.hp - foe.hp - NEAR * math.hypot(me.x - hill.x, me.y - hill.y)
    for ahead in range(1, 91):
        x, y = foe.x + ahead * foe.facing_dx, foe.y + ahead * foe.facing_dy
        value -= 0.04 / (1 + math.hypot(me.x - x, me.y - y))
    return value

def decide(state, memory):
    game = botarena.from_state(state)
    look = {"facing_dx": game.b.x - game.a.x, "facing_dy": game.b.y - game.a.y}
    actions = [{"type": "idle"}, {"type": "attack_ranged"}]
    actions += [{"type": "move_and_rotate", "dx": 4 * x, "dy": 4 * y, **look} for x, y in TURNS]
    return max(actions, key=lambda action: worth(game.step(action, {"type": "idle"}))), memory
"""
STEPPING = """import botarena, time
def decide(state, memory):
    game, began = botarena.from_state(state), time.perf_counter()
    walk = {"type": "move_and_rotate", "dx": 9.0, "dy": 2.0, "facing_dx": -1.0, "facing_dy": 0.5}
    for _ in range(5000):
        game.step(walk, walk)
    print(5000 / (time.perf_counter() - began))
    return {"type": "idle"}, memory
"""


def fields():
    """Yields each field's name, its number of seeds, and its two bots."""
    for number, near in enumerate([0.3, 0.5]):
        Path(f"one_ply{number}.py").write_text(f"NEAR = {near}\n{ONE_PLY}")
    yield "solver and reader", 10, [HILL / "solver.py", HILL / "reader.py"]
    yield "one-ply bots", 40, ["one_ply0.py", "one_ply1.py"]
    yield "seer and warden, no steps", 20, [HILL / "seer.py", HILL / "warden.py"]
    light = [EXAMPLES / name / "bot.py" for name in ("skirmisher", "dodger")]
    yield "two light bots, no steps", 100, light


def load(code, random_seed):
    """As in a worker, each match has a fresh copy of the bot, with its own `random`."""
    sys.modules["random"], bot = random.Random(random_seed), {"__name__": "bot"}
    exec(code, bot)
    return bot["decide"]


def play_plainly(rules, seeds, *paths):
    """Prints the number of ticks, which shows that these are the tournament's matches."""
    sys.path.append(str(ROOT / "kit"))
    import botarena

    botarena.rules, ticks = botarena.Rules(rules), 0
    codes = [compile(Path(path).read_text(), path, "exec") for path in paths]
    for seed in range(int(seeds)):
        for sides in codes, codes[::-1]:
            bots = [load(code, 2 * seed + side) for side, code in enumerate(sides)]
            ticks += botarena.play(*bots, seed, rules).tick
    print(ticks)


if __name__ == "__main__":
    play_plainly(*sys.argv[1:])
