"""Skirmisher: predict, land its shots, then guard the lead along the walls.

Points and directions are complex numbers, x + yj.
"""
import cmath
import math
from typing import Any, Dict, List, Mapping, Tuple

from botarena import rules

Data = Dict[str, Any]

ARENA = rules.arena_size
TOUCHING = 2 * rules.bot_radius
STEP = rules.move_speed
MELEE_RANGE = rules.melee_range
SHOT_RANGE = rules.ranged_range
CONE = rules.cone_cos
LANE = 0.42 * ARENA  # Radius of the escape lap, which skirts the walls and cuts the corners.
CENTRE = complex(ARENA, ARENA) / 2
STEPS = [cmath.rect(STEP, i * math.tau / 32) for i in range(32)]


def unit(v: complex) -> complex:
    return v / abs(v) if abs(v) > 1e-9 else 1 + 0j


def clamp(p: complex) -> complex:
    return complex(min(ARENA, max(0.0, p.real)), min(ARENA, max(0.0, p.imag)))


def hits(origin: complex, facing: complex, target: complex, reach: float) -> bool:
    gap = target - origin
    return abs(gap) <= reach and (unit(gap) * facing.conjugate()).real >= CONE


def predict(me: complex, foe: complex, memory: Data) -> complex:
    """Return the foe's next position, by whichever model has lately been most accurate."""
    velocity = foe - complex(*memory.get("foe", [foe.real, foe.imag]))
    earlier = complex(*memory.get("velocity", [0.0, 0.0]))
    bend = unit(velocity) / unit(earlier) if abs(earlier) > 0.1 else 1
    charge = unit(me - foe) * min(STEP, max(0.0, abs(me - foe) - TOUCHING))
    # The models: keep going, stand still, charge, zigzag, circle.
    guesses = [clamp(foe + v) for v in (velocity, 0j, charge, earlier, velocity * bend)]
    errors: List[float] = memory.get("errors", [0.0] * len(guesses))
    for i, old in enumerate(memory.get("guesses", [])):
        errors[i] = 0.7 * errors[i] + abs(foe - complex(*old))
    memory.update(
        foe=[foe.real, foe.imag],
        velocity=[velocity.real, velocity.imag],
        guesses=[[g.real, g.imag] for g in guesses],
        errors=errors,
    )
    return guesses[errors.index(min(errors))]


def danger(spot: complex, foe: complex, foe_facing: complex, armed: bool) -> float:
    """Return the damage the foe could deal this tick if we ended our step at spot."""
    if armed and hits(foe, foe_facing, spot, SHOT_RANGE):
        return rules.ranged_damage
    return rules.melee_damage if hits(foe, foe_facing, spot, MELEE_RANGE) else 0.0


def lap_score(me: complex, spot: complex, target: complex) -> float:
    """Favour distance from the foe, the lane by the walls, and a full stride."""
    off_lane = abs(abs(spot - CENTRE) - LANE)
    return min(abs(spot - target), ARENA / 2) - 0.6 * off_lane + abs(spot - me)


def decide(state: Mapping[str, Any], memory: Data) -> Tuple[Data, Data]:
    me = complex(state["own_position"]["x"], state["own_position"]["y"])
    foe = complex(state["opponent_position"]["x"], state["opponent_position"]["y"])
    facing = complex(state["own_facing"]["dx"], state["own_facing"]["dy"])
    foe_facing = complex(state["opponent_facing"]["dx"], state["opponent_facing"]["dy"])
    tick, hp, foe_hp = state["tick"], state["own_hp"], state["opponent_hp"]
    shots, cooldown = state["ranged_uses_remaining"], state["ranged_cooldown_remaining"]
    lead = hp - foe_hp

    # We never defend, so losing exactly a shot's damage means that the foe spent a shot.
    if memory.get("hp", hp) - hp == rules.ranged_damage:
        memory["shots_taken"] = memory.get("shots_taken", 0) + 1
        memory["foe_ready"] = tick + rules.ranged_cooldown
    memory["hp"] = hp
    armed = memory.get("shots_taken", 0) < rules.ranged_uses and tick >= memory.get("foe_ready", 0)
    target = predict(me, foe, memory)

    # Attacking means standing still, so never stake a narrow lead on it late in the match.
    exposed = danger(me, foe, foe_facing, armed)
    late = tick > 0.9 * rules.max_ticks
    coasting = lead > 0 and (shots == 0 or (late and lead <= rules.ranged_damage))
    if not coasting:
        if shots > 0 and cooldown == 0 and hits(me, facing, target, SHOT_RANGE):
            return {"type": "attack_ranged"}, memory
        can_trade = not exposed or (shots == 0 and lead >= 0)
        if can_trade and hits(me, facing, target, MELEE_RANGE):
            return {"type": "attack_melee"}, memory

    running = coasting or (shots > 0 and cooldown > 3)
    ideal_range = SHOT_RANGE - 1.6 * STEP if shots > 0 else TOUCHING + 0.3

    def score(step: complex) -> float:
        spot = clamp(me + step)
        risk = danger(spot, foe, foe_facing, armed)
        if rules.hill_radius:  # There is no running from the hill, so be early for the next.
            hill = state["hill"] if state["hill"]["ticks_left"] > 4 else state["next_hill"]
            return -abs(spot - complex(hill["x"], hill["y"])) - risk / 10
        if running:
            return lap_score(me, spot, target) - 5 * risk
        # Without a lead, accept the risk of closing in rather than stall out of range.
        caution = 1.0 if lead > 0 or abs(me - foe) < 2.4 * STEP else 0.0
        return -abs(abs(spot - target) - ideal_range) - caution * risk

    options = STEPS if running else STEPS + [s / 2 for s in STEPS] + [0j]
    step = max(options, key=score)
    aim = unit(target - clamp(me + step))
    return {
        "type": "move_and_rotate",
        "dx": step.real,
        "dy": step.imag,
        "facing_dx": aim.real,
        "facing_dy": aim.imag,
    }, memory
