"""Never moves: it turns, shoots when it can, parries a loaded gun, and swings up close."""

import math
import random

from botarena import rules


def decide(state, memory):
    dx = state.opponent_position.x - state.own_position.x
    dy = state.opponent_position.y - state.own_position.y
    distance = math.hypot(dx, dy)
    if dx * state.own_facing.dx + dy * state.own_facing.dy < rules.cone_cos * distance:
        return {"type": "rotate", "dx": dx, "dy": dy}, memory
    if state.opponent_cooldown_remaining == 0 and random.random() < 0.5:
        return {"type": "defend"}, memory
    return {"type": "attack_melee" if state.ranged_cooldown_remaining else "attack_ranged"}, memory
