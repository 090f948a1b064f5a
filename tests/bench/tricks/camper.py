"""Backs into the nearest corner, and fights from there."""

import math

from botarena import rules


def decide(state, memory):
    own, other = state.own_position, state.opponent_position
    dx, dy = other.x - own.x, other.y - own.y
    distance = math.hypot(dx, dy)
    aimed = dx * state.own_facing.dx + dy * state.own_facing.dy >= rules.cone_cos * distance
    if aimed and state.ranged_cooldown_remaining == 0 and distance <= rules.ranged_range:
        return {"type": "attack_ranged"}, memory
    if aimed and distance <= rules.melee_range:
        return {"type": "attack_melee"}, memory
    x, y = (round(part / rules.arena_size) * rules.arena_size - part for part in (own.x, own.y))
    return {"type": "move_and_rotate", "dx": x, "dy": y, "facing_dx": dx, "facing_dy": dy}, memory
