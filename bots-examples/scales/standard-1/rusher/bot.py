"""Runs straight at the opponent and swings. Reads state by attribute."""

import math

from botarena import rules

MELEE_RANGE = rules.melee_range
CONE = rules.cone_cos


def decide(state, memory: dict) -> tuple[dict, dict]:
    dx = state.opponent_position.x - state.own_position.x
    dy = state.opponent_position.y - state.own_position.y
    distance = math.hypot(dx, dy)
    if distance > MELEE_RANGE:
        return {"type": "move_and_rotate", "dx": dx, "dy": dy}, memory
    if dx * state.own_facing.dx + dy * state.own_facing.dy < CONE * distance:
        return {"type": "rotate", "dx": dx, "dy": dy}, memory
    return {"type": "attack_melee"}, memory
