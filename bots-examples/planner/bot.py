"""Planner: learn the opponent's habits, then pick the best action one tick ahead."""
import cmath
import math
from typing import Any

Data = dict[str, Any]
Pose = tuple[complex, complex]  # position and facing, each as x + yj
# The opponent's possible steps, in a frame where +1 points at us.
STEPS = {"hold": 0j, "turn": 0j, "rush": 5 + 0j, "flee": -5 + 0j, "left": 5j, "right": -5j}


def unit(v: complex) -> complex:
    return v / abs(v) if abs(v) > 1e-9 else 1 + 0j


def clamp(p: complex) -> complex:
    return complex(min(100, max(0, p.real)), min(100, max(0, p.imag)))


def turn(facing: complex, toward: complex) -> complex:
    angle = cmath.phase(unit(toward) / facing)
    return facing * cmath.rect(1, max(-math.pi / 2, min(math.pi / 2, angle)))


def aimed(facing: complex, gap: complex) -> bool:
    return (unit(gap) / facing).real >= 0.9239


def pose(state: Data, who: str) -> Pose:
    p, f = state[who + "_position"], state[who + "_facing"]
    return complex(p["x"], p["y"]), unit(complex(f["dx"], f["dy"]))


def learn(state: Data, memory: Data) -> None:
    """Count what the opponent just did, under the situation in which it did it."""
    last = memory["last"]
    foe, facing = pose(state, "opponent")
    lost = last["hp"] - state["own_hp"]
    if lost > 10:
        memory["shots"] -= 1
        memory["ready_at"] = state["tick"] + 10
    step = (foe - complex(*last["foe"])) / complex(*last["axis"])
    habit = min(STEPS, key=lambda name: abs(STEPS[name] - step))
    if lost > 0:
        habit = "hold"
    elif habit == "hold" and abs(facing - complex(*last["facing"])) > 0.01:
        habit = "turn"
    counts = memory["habits"][last["situation"]]
    for name in counts:
        counts[name] = 0.85 * counts[name] + (name == habit)


def score(state: Data, kind: str, me: Pose, foe: Pose, attacks: bool, armed: bool) -> float:
    """Value one outcome: damage traded, then aim and distance for the tick after."""
    mine, theirs = me[0], foe[0]
    if abs(theirs - mine) < 4:
        middle, push = (mine + theirs) / 2, 2 * unit(theirs - mine)
        mine, theirs = clamp(middle - push), clamp(middle + push)
    gap = theirs - mine
    distance = abs(gap)
    dealt = taken = 0
    if aimed(me[1], gap):
        if kind == "attack_ranged" and distance <= 30:
            dealt = 15
        elif kind == "attack_melee" and distance <= 5:
            dealt = 10
    if attacks and aimed(foe[1], -gap):
        taken = 15 if armed and distance <= 30 else 10 if distance <= 5 else 0
    lead = state["own_hp"] - state["opponent_hp"]
    caution = 1.0 if lead > 0 else 0.8 - 0.7 * state["tick"] / 500
    value = dealt - caution * taken
    value += 40 * (dealt >= state["opponent_hp"]) - 45 * caution * (taken >= state["own_hp"])
    value += 2 * (unit(gap) / me[1]).real + aimed(me[1], gap)
    value -= 0.5 * (unit(-gap) / foe[1]).real
    wanted = 35 if lead > 0 and state["tick"] > 400 else 4
    wall = min(mine.real, mine.imag, 100 - mine.real, 100 - mine.imag)
    return value - 0.3 * abs(distance - wanted) - 0.1 * max(0, 8 - wall)


def decide(state: Data, memory: Data) -> tuple[Data, Data]:
    if memory:
        learn(state, memory)
    else:
        memory = {"habits": {}, "shots": 5, "ready_at": 0}
    (me, facing), (foe, foe_facing) = pose(state, "own"), pose(state, "opponent")
    axis, distance = unit(me - foe), abs(me - foe)
    armed = memory["shots"] > 0 and state["tick"] >= memory["ready_at"]
    lined_up = aimed(foe_facing, axis)
    situation = f"{sum(distance > edge for edge in (5, 10, 30))}/{lined_up}/{armed}"
    prior = {name: 0.05 for name in STEPS}
    prior["hold" if lined_up and distance <= (30 if armed else 5) else "rush"] = 1.0
    counts = memory["habits"].setdefault(situation, prior)

    total = sum(counts.values())
    futures = []  # (probability, the opponent's pose, whether it attacks)
    for name, step in STEPS.items():
        heading = foe_facing if name == "hold" else turn(foe_facing, axis)
        futures.append((counts[name] / total, (clamp(foe + step * axis), heading), name == "hold"))
    expected = sum(chance * future[0] for chance, future, _ in futures)

    options: list[tuple[Data, Pose]] = [({"type": "attack_melee"}, (me, facing))]
    if state["ranged_cooldown_remaining"] == 0 and state["ranged_uses_remaining"] > 0:
        options.append(({"type": "attack_ranged"}, (me, facing)))
    ring = [-axis * cmath.rect(size, i * math.pi / 8) for size in (2.5, 5) for i in range(16)]
    for step in [0j] + ring:
        place = clamp(me + step)
        look = unit(expected - place)
        action = {"type": "move_and_rotate", "dx": step.real, "dy": step.imag,
                  "facing_dx": look.real, "facing_dy": look.imag}
        if not step:
            action = {"type": "rotate", "dx": look.real, "dy": look.imag}
        options.append((action, (place, turn(facing, look))))

    def worth(option: tuple[Data, Pose]) -> float:
        return sum(chance * score(state, option[0]["type"], option[1], future, attacks, armed)
                   for chance, future, attacks in futures)

    memory["last"] = {
        "hp": state["own_hp"], "situation": situation, "foe": [foe.real, foe.imag],
        "facing": [foe_facing.real, foe_facing.imag], "axis": [axis.real, axis.imag],
    }
    return max(options, key=worth)[0], memory
