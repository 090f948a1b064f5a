"""Fires, then turns its back and blocks until it can fire again. Swings once it is out of shots."""

import math

from botarena import rules

MELEE_RANGE = rules.melee_range
SHOT_RANGE = rules.ranged_range
CONE = rules.cone_cos
TICKS_TO_TURN = 2


def decide(state, memory: dict) -> tuple[dict, dict]:
    dx = state.opponent_position.x - state.own_position.x
    dy = state.opponent_position.y - state.own_position.y
    distance = math.hypot(dx, dy)
    ahead = dx * state.own_facing.dx + dy * state.own_facing.dy
    has_shots = state.ranged_uses_remaining > 0

    if has_shots and state.ranged_cooldown_remaining > TICKS_TO_TURN:
        # Defending works only against an attacker that is straight behind.
        if -ahead >= CONE * distance:
            return {"type": "defend"}, memory
        return {"type": "rotate", "dx": -dx, "dy": -dy}, memory
    if ahead < CONE * distance:
        return {"type": "rotate", "dx": dx, "dy": dy}, memory
    if has_shots and state.ranged_cooldown_remaining == 0 and distance <= SHOT_RANGE:
        return {"type": "attack_ranged"}, memory
    if distance <= MELEE_RANGE:
        return {"type": "attack_melee"}, memory
    if has_shots and distance > SHOT_RANGE:
        return {"type": "move", "dx": dx / distance * 2, "dy": dy / distance * 2}, memory
    return {"type": "idle"}, memory
