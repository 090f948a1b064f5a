"""Roams between random waypoints, and attacks whatever happens to be in front of it."""

import math
import random

from botarena import rules

MELEE_RANGE = rules.melee_range
SHOT_RANGE = rules.ranged_range
CONE = rules.cone_cos
SCALE = rules.arena_size / 100


def decide(state, memory: dict) -> tuple[dict, dict]:
    own, opponent = state.own_position, state.opponent_position
    dx, dy = opponent.x - own.x, opponent.y - own.y
    distance = math.hypot(dx, dy)
    if dx * state.own_facing.dx + dy * state.own_facing.dy >= CONE * distance:
        loaded = state.ranged_uses_remaining > 0 and state.ranged_cooldown_remaining == 0
        if loaded and distance <= SHOT_RANGE:
            return {"type": "attack_ranged"}, memory
        if distance <= MELEE_RANGE:
            return {"type": "attack_melee"}, memory

    x, y = memory.get("waypoint", (own.x, own.y))
    if math.hypot(x - own.x, y - own.y) < 1 or random.random() < 0.05:
        x, y = memory["waypoint"] = [random.uniform(5, 95) * SCALE for _ in "xy"]
    if rules.hill_radius:  # it roams only about the hill
        x, y = state.hill.x + (x - own.x) / 5, state.hill.y + (y - own.y) / 5
    return {"type": "move_and_rotate", "dx": x - own.x, "dy": y - own.y}, memory
