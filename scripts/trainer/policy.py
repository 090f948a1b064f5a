"""A small neural network, trained by self-play under the hill rules."""

import cmath
import math
import random
from itertools import compress
from operator import mul
from typing import Any

from botarena import rules

ONE = 256  # activations are whole numbers, in units of 1/256
ZERO = 1 << 31  # added to each sum, so that none is negative
COMBAT = "attack_melee", "attack_ranged", "defend"
Layer = tuple[list[int], int, int, int]
LAYERS: list[Layer] = []


def layer(outputs: int, unit: int, digits: str) -> Layer:
    """Pack each row of weights into one long integer, so one multiplication covers the row."""
    weights, size = bytes.fromhex(digits), 4 * outputs
    spaced = bytearray(4 * len(weights))
    spaced[::4] = weights
    ones = int.from_bytes(b"\1\0\0\0" * outputs, "little")
    middle, starts = 128 * ones, range(0, len(spaced), size)
    *rows, biases = (int.from_bytes(spaced[at:at + size], "little") - middle for at in starts)
    return rows, biases * ONE + ZERO * ones, size, unit


def think(inputs: list[complex]) -> list[float]:
    values = [round(part * ONE) for pair in inputs for part in (pair.real, pair.imag)]
    for number, (rows, biases, size, unit) in enumerate(LAYERS):
        total = sum(map(mul, filter(None, values), compress(rows, values)), biases)
        sums = memoryview(total.to_bytes(size, "little")).cast("I")
        if number < 2:
            values = [(each - ZERO) // unit if each > ZERO else 0 for each in sums]
    return [(each - ZERO) / (unit * ONE) for each in sums]


def draw(logits: list[float]) -> int:
    return random.choices(range(len(logits)), list(map(math.exp, logits)))[0]


def shorten(step: complex, most: float) -> complex:
    return step * most / abs(step) if abs(step) > most else step


def place(field: Any) -> complex:
    return complex(field["x"], field["y"])


def sense(state: Any, line: complex, before: complex, own_action: str) -> list[complex]:
    own, other = place(state["own_position"]), place(state["opponent_position"])
    aim = complex(*state["own_facing"].values()) / line
    threat = -complex(*state["opponent_facing"].values()) / line
    waits = state["ranged_cooldown_remaining"], state["opponent_cooldown_remaining"]
    distance, left, radius = abs(other - own), state["hill"]["ticks_left"], rules.hill_radius
    inputs = [
        complex(distance / 30, min(distance / rules.melee_range, 3)),
        complex(distance <= rules.melee_range, distance <= rules.ranged_range),
        aim,
        threat,
        complex(aim.real >= rules.cone_cos, threat.real >= rules.cone_cos),
        complex(waits[0] == 0, waits[1] == 0),
        complex(*waits) / rules.ranged_cooldown,
        complex(state["own_hp"], state["opponent_hp"]) / rules.starting_hp,
        complex(left / 15, min(left, 12) / 6),
        (other - before) / line / rules.move_speed,
        (rules.arena_size / 2 * (1 + 1j) - own) / line / 30,
        complex(state["ranged_uses_remaining"] > 0, min(max(10 * aim.imag, -2), 2)),
    ]
    for hill in place(state["hill"]), place(state["next_hill"]):
        mine, theirs = abs(hill - own), abs(hill - other)
        inputs += shorten((hill - own) / line / radius, 2), complex(mine, theirs) / 30
        inputs.append(complex(mine <= radius, theirs <= radius))
    for action in own_action, state["opponent_last_action"]:
        inputs.append(complex(action == "attack_melee", action == "attack_ranged"))
        inputs.append(complex(action == "defend", action.startswith("move")))
    return inputs


def step_of(state: Any, line: complex, step: int) -> complex:
    """Twelve full steps, six half steps, no step, and a step toward each hill."""
    if step < 18:
        length, angle = (1, step / 6) if step < 12 else (0.5, step / 3)
        return line * cmath.rect(length * rules.move_speed, math.pi * angle)
    if step == 18:
        return 0j
    hill = state["hill" if step == 19 else "next_hill"]
    return shorten(place(hill) - place(state["own_position"]), rules.move_speed)


def decide(state: Any, memory: Any) -> tuple[dict[str, Any], Any]:
    other = place(state["opponent_position"])
    gap = other - place(state["own_position"])
    line = gap / abs(gap) if gap else 1
    logits = think(sense(state, line, *(memory or (other, "idle"))))
    move = draw(logits[:24])
    if move < len(COMBAT):
        return {"type": COMBAT[move]}, (other, COMBAT[move])
    step = step_of(state, line, move - len(COMBAT))
    look = gap - step + line * 1j * rules.move_speed * (draw(logits[24:29]) - 2) / 2
    action = {"type": "move_and_rotate", "dx": step.real, "dy": step.imag}
    return action | {"facing_dx": look.real, "facing_dy": look.imag}, (other, "move")


# The trainer's weights follow.
