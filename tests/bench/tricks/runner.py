"""Shoots when it can, and otherwise keeps as far away as the walls allow."""

import cmath
import math

from botarena import rules

STEPS = [cmath.rect(rules.move_speed, i * math.tau / 16) for i in range(16)]
CENTRE = complex(rules.arena_size, rules.arena_size) / 2


def decide(state, memory):
    own, other = complex(*state.own_position.values()), complex(*state.opponent_position.values())
    look = other - own
    aimed = (look / complex(*state.own_facing.values())).real >= rules.cone_cos * abs(look)
    if aimed and state.ranged_cooldown_remaining == 0 and abs(look) <= rules.ranged_range:
        return {"type": "attack_ranged"}, memory
    step = max(STEPS, key=lambda step: abs(look - step) - abs(own + step - CENTRE) ** 2 / 100)
    facing = {"facing_dx": look.real, "facing_dy": look.imag}
    return {"type": "move_and_rotate", "dx": step.real, "dy": step.imag, **facing}, memory
