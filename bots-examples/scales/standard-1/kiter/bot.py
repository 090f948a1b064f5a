"""Shoots from a distance, and runs while its gun cools down. Reads state by key."""

import math

from botarena import rules

ARENA = rules.arena_size
SPEED = rules.move_speed
SHOT_RANGE = rules.ranged_range
CONE = rules.cone_cos
HEADINGS = [(math.cos(i * math.pi / 8), math.sin(i * math.pi / 8)) for i in range(16)]


def escape(own: dict, opponent: dict) -> tuple[float, float]:
    """The step that gains the most distance without leading into a wall."""

    def safety(heading: tuple[float, float]) -> float:
        x, y = own["x"] + SPEED * heading[0], own["y"] + SPEED * heading[1]
        room = min(x, y, ARENA - x, ARENA - y, 3 * SPEED)
        return float(math.hypot(x - opponent["x"], y - opponent["y"]) + 0.8 * room)

    dx, dy = max(HEADINGS, key=safety)
    return SPEED * dx, SPEED * dy


def decide(state: dict, memory: dict) -> tuple[dict, dict]:
    own, opponent, facing = state["own_position"], state["opponent_position"], state["own_facing"]
    dx, dy = opponent["x"] - own["x"], opponent["y"] - own["y"]
    distance = math.hypot(dx, dy)
    aimed = dx * facing["dx"] + dy * facing["dy"] >= CONE * distance
    loaded = state["ranged_uses_remaining"] > 0 and state["ranged_cooldown_remaining"] == 0

    if loaded and aimed and distance <= SHOT_RANGE:
        return {"type": "attack_ranged"}, memory
    if rules.hill_radius:  # running away would lose to the hill
        step = {"dx": state["hill"]["x"] - own["x"], "dy": state["hill"]["y"] - own["y"]}
        return {"type": "move_and_rotate", **step, "facing_dx": dx, "facing_dy": dy}, memory
    if loaded and distance > SHOT_RANGE:
        return {"type": "move_and_rotate", "dx": dx, "dy": dy}, memory
    step_x, step_y = escape(own, opponent)
    retreat = {"dx": step_x, "dy": step_y, "facing_dx": dx, "facing_dy": dy}
    return {"type": "move_and_rotate", **retreat}, memory
