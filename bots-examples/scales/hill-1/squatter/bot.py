import math

from botarena import rules


def decide(state, memory):
    own, other, hill = state["own_position"], state["opponent_position"], state["hill"]
    dx, dy = other["x"] - own["x"], other["y"] - own["y"]
    distance, facing = math.hypot(dx, dy), state["own_facing"]
    aimed = dx * facing["dx"] + dy * facing["dy"] >= rules.cone_cos * distance
    if aimed and distance <= rules.ranged_range and not state["ranged_cooldown_remaining"]:
        return {"type": "attack_ranged"}, memory

    goal = state["next_hill"] if hill["ticks_left"] <= 6 else hill
    step_x, step_y = goal["x"] - own["x"], goal["y"] - own["y"]
    settled = math.hypot(step_x, step_y) <= rules.hill_radius / 2
    if aimed and distance <= rules.melee_range:
        return {"type": "attack_melee"}, memory
    if aimed and settled:
        return {"type": "defend"}, memory
    step = {"dx": step_x, "dy": step_y, "facing_dx": dx, "facing_dy": dy}
    return {"type": "move_and_rotate", **step}, memory
