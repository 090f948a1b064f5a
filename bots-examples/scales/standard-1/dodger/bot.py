"""Hard to beat. An attacker can neither move nor turn, so where its attack can land is known.

This bot ends each tick outside that area if it can, and attacks when the opponent cannot answer.
"""

import math

from botarena import rules

ARENA = rules.arena_size
SPEED = rules.move_speed
TOUCHING = 2 * rules.bot_radius
MELEE_RANGE = rules.melee_range
SHOT_RANGE = rules.ranged_range
SHOT_DAMAGE = rules.ranged_damage
PATIENCE = 40
CONE = rules.cone_cos
WIDE_CONE = math.cos(math.radians(rules.cone_degrees + 1.5))
STEPS = [
    (length * math.cos(i * math.pi / 8), length * math.sin(i * math.pi / 8))
    for i in range(16)
    for length in (SPEED, SPEED / 2)
]


def watch_their_gun(state, memory: dict) -> bool:
    """Tell whether the opponent can fire now. Its shots show only as our lost HP."""
    if rules.hill_radius:  # these rules show its gun
        return bool(state.opponent_cooldown_remaining == 0)
    if memory.get("hp", state.own_hp) - state.own_hp == SHOT_DAMAGE:
        memory["their_shots"] = memory.get("their_shots", 0) + 1
        memory["their_reload"] = state.tick + rules.ranged_cooldown
        memory["held_fire"] = False
    elif danger(state, state.own_position.x, state.own_position.y, True) == SHOT_DAMAGE:
        # It had us in its sights and did not shoot, so it may be a bot that never does.
        memory["held_fire"] = not memory.get("their_shots")
    memory["hp"] = state.own_hp
    if memory.get("held_fire"):
        return False
    has_shots = memory.get("their_shots", 0) < rules.ranged_uses
    return bool(has_shots and state.tick >= memory.get("their_reload", 0))


def danger(state, x: float, y: float, armed: bool) -> float:
    """The damage that the opponent could do to a bot at this place."""
    dx, dy = x - state.opponent_position.x, y - state.opponent_position.y
    distance = math.hypot(dx, dy)
    if dx * state.opponent_facing.dx + dy * state.opponent_facing.dy < WIDE_CONE * distance:
        return 0
    if armed and distance <= SHOT_RANGE + 0.1:
        return SHOT_DAMAGE
    return rules.melee_damage if distance <= MELEE_RANGE + 0.1 else 0


def best_step(state, armed: bool, wanted_distance: float) -> tuple[float, float]:
    own, opponent, facing = state.own_position, state.opponent_position, state.opponent_facing

    def cost(step: tuple[float, float]) -> float:
        x, y = min(max(own.x + step[0], 0), ARENA), min(max(own.y + step[1], 0), ARENA)
        distance = math.hypot(x - opponent.x, y - opponent.y)
        cramped = max(0, 12 - min(x, y, ARENA - x, ARENA - y))
        bumps = 50 * (distance < TOUCHING)
        # Drifting toward its back finds the way around the cone.
        in_front = ((x - opponent.x) * facing.dx + (y - opponent.y) * facing.dy) / (distance or 1)
        comfort = abs(distance - wanted_distance) + cramped / 2 + 8 * in_front
        if rules.hill_radius:
            comfort += 12 * max(0, math.dist((x, y), (state.hill.x, state.hill.y)) - SPEED)
        return float(10 * danger(state, x, y, armed) + bumps + comfort)

    return min(STEPS, key=cost)


def decide(state, memory: dict) -> tuple[dict, dict]:
    own, opponent = state.own_position, state.opponent_position
    dx, dy = opponent.x - own.x, opponent.y - own.y
    distance = math.hypot(dx, dy)
    ahead = state.own_hp > state.opponent_hp
    # Against a gun that never looks away, only drawing its fire breaks the deadlock.
    armed = watch_their_gun(state, memory) and (ahead or state.tick < PATIENCE)
    exposed = danger(state, own.x, own.y, armed)
    aimed = dx * state.own_facing.dx + dy * state.own_facing.dy >= CONE * distance
    loaded = state.ranged_uses_remaining > 0 and state.ranged_cooldown_remaining == 0

    if rules.parry and aimed and exposed == SHOT_DAMAGE and state.tick % 3:
        return {"type": "defend"}, memory
    if aimed and loaded and distance <= SHOT_RANGE - SPEED and exposed < SHOT_DAMAGE:
        return {"type": "attack_ranged"}, memory
    if aimed and distance <= MELEE_RANGE and not exposed:
        return {"type": "attack_melee"}, memory

    # Close up, one step clears the whole cone; at twenty paces it does not.
    keep_away = ahead and armed and distance > 3 * SPEED
    wanted = SHOT_RANGE + 2 * SPEED if keep_away else (TOUCHING + MELEE_RANGE) / 2
    step_x, step_y = best_step(state, armed, wanted)
    action = {"dx": step_x, "dy": step_y, "facing_dx": dx - step_x, "facing_dy": dy - step_y}
    return {"type": "move_and_rotate", **action}, memory
