"""Flanker: circle out of the opponent's cone, then strike from the side or behind.

Points and directions are complex numbers: x + y * 1j.
"""
import cmath
import math
from typing import Any

from botarena import rules

Data = dict[str, Any]

ARENA = rules.arena_size
TURN = math.radians(rules.turn_rate_degrees)
STEP = rules.move_speed
MELEE = rules.melee_range
RANGED = rules.ranged_range
GAP = 2 * rules.bot_radius
AIM = math.radians(rules.cone_degrees - 0.5)  # Slightly narrower than the real cone.
DANGER = math.radians(rules.cone_degrees + 3.5)  # Slightly wider than the real cone.
PATIENCE = 20  # Ticks without landing a hit before accepting a head-on trade.
STEPS = [0j] + [
    cmath.rect(share * STEP, math.tau * i / 36) for share in (1, 0.7, 0.3) for i in range(36)
]


def angle(a: complex, b: complex) -> float:
    """Return the unsigned angle between two directions."""
    return abs(cmath.phase(b * a.conjugate()))


def clamp(point: complex) -> complex:
    return complex(min(ARENA, max(0.0, point.real)), min(ARENA, max(0.0, point.imag)))


def turn(facing: complex, toward: complex) -> complex:
    """Return the facing after one tick of turning."""
    wanted = cmath.phase(toward * facing.conjugate())
    return facing * cmath.rect(1.0, max(-TURN, min(TURN, wanted)))


def in_cone(facing: complex, offset: complex, reach: float, width: float) -> bool:
    return abs(offset) <= reach and angle(facing, offset) <= width


def score(spot: complex, facing: complex, foe: complex, gaze: complex, reach: float) -> float:
    """Rate a place to end a step: close, on the flank, aimed, and clear of the walls."""
    offset = foe - spot
    if abs(offset) < 0.3:  # Too hard to tell which way we would be pushed.
        return -math.inf
    distance = max(GAP, abs(offset))
    value = 3.0 * min(angle(gaze, -offset), 2.2) - 1.5 * (distance - GAP)
    if in_cone(gaze, -offset, reach, DANGER):
        value -= 12.0
    if in_cone(turn(facing, offset), offset, MELEE, AIM):
        value += 6.0
    wall = min(spot.real, spot.imag, ARENA - spot.real, ARENA - spot.imag)
    return value - 0.4 * max(0.0, 4.0 - wall)


def flank(me: complex, facing: complex, foe: complex, gaze: complex, reach: float) -> Data:
    """Strafe to the best place in reach while turning toward the opponent."""
    spots = [clamp(me + step) for step in STEPS]
    spot = max(spots, key=lambda place: score(place, facing, foe, gaze, reach))
    step, look = spot - me, foe - spot
    if abs(step) < 1e-6:
        return {"type": "rotate", "dx": look.real, "dy": look.imag}
    return {
        "type": "move_and_rotate",
        "dx": step.real,
        "dy": step.imag,
        "facing_dx": look.real,
        "facing_dy": look.imag,
    }


def decide(state: Data, memory: Data) -> tuple[Data, Data]:
    me = complex(state["own_position"]["x"], state["own_position"]["y"])
    foe = complex(state["opponent_position"]["x"], state["opponent_position"]["y"])
    facing = complex(state["own_facing"]["dx"], state["own_facing"]["dy"])
    gaze = complex(state["opponent_facing"]["dx"], state["opponent_facing"]["dy"])
    hp, foe_hp, tick = state["own_hp"], state["opponent_hp"], state["tick"]

    velocity = foe - complex(*memory.get("foe", (foe.real, foe.imag)))
    was_shot = memory.get("hp", hp) - hp == rules.ranged_damage
    shots_taken = memory.get("shots_taken", 0) + was_shot
    last_hit = tick if foe_hp < memory.get("foe_hp", foe_hp) else memory.get("last_hit", 0)
    memory = {
        "foe": [foe.real, foe.imag],
        "hp": hp,
        "foe_hp": foe_hp,
        "shots_taken": shots_taken,
        "last_hit": last_hit,
    }

    # Up close, expect it to stand and attack or turn; otherwise, to keep its course.
    offset = foe - me
    target = foe if abs(offset) <= MELEE else clamp(foe + velocity)
    if abs(offset) > MELEE and abs(target - me) < GAP:
        target = me + offset / abs(offset) * GAP

    reach = RANGED + 1.0 if shots_taken < rules.ranged_uses else MELEE + 0.5
    exposed = in_cone(gaze, -offset, reach, DANGER)
    impatient = tick - last_hit > PATIENCE and hp <= foe_hp
    loaded = state["ranged_cooldown_remaining"] == 0 and state["ranged_uses_remaining"] > 0

    if loaded and in_cone(facing, target - me, RANGED, AIM):
        # Far away its cone is too wide to leave in one step, so return fire.
        finishes = foe_hp <= rules.ranged_damage < hp
        if not exposed or impatient or abs(offset) > 2.4 * STEP or finishes:
            return {"type": "attack_ranged"}, memory
    if in_cone(facing, target - me, MELEE, AIM):
        if not exposed or impatient or (foe_hp <= rules.melee_damage and hp > rules.ranged_damage):
            return {"type": "attack_melee"}, memory
    hill = complex(state["hill"]["x"], state["hill"]["y"]) - me if rules.hill_radius else 0j
    if abs(hill) > rules.hill_radius:  # The hill comes before the flank.
        look = {"facing_dx": offset.real, "facing_dy": offset.imag}
        return {"type": "move_and_rotate", "dx": hill.real, "dy": hill.imag, **look}, memory
    return flank(me, facing, target, gaze, reach), memory
