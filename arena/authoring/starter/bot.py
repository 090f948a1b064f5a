import math

MELEE_RANGE = 5
SHOT_RANGE = 30
CONE = math.cos(math.radians(22.5))


def decide(state: "State", memory: dict) -> "tuple[Action, dict]":
    dx = state["opponent_position"]["x"] - state["own_position"]["x"]
    dy = state["opponent_position"]["y"] - state["own_position"]["y"]
    distance = math.hypot(dx, dy)
    facing = state["own_facing"]
    aimed = dx * facing["dx"] + dy * facing["dy"] >= CONE * distance
    loaded = state["ranged_uses_remaining"] > 0 and state["ranged_cooldown_remaining"] == 0

    if aimed and loaded and distance <= SHOT_RANGE:
        return {"type": "attack_ranged"}, memory
    if distance > MELEE_RANGE:
        return {"type": "move_and_rotate", "dx": dx, "dy": dy}, memory
    if not aimed:
        return {"type": "rotate", "dx": dx, "dy": dy}, memory
    return {"type": "attack_melee"}, memory
