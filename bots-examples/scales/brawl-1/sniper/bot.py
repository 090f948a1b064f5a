"""Never moves. Remembers the opponent's last place, and aims at where it is going."""

import math

from botarena import rules

MELEE_RANGE = rules.melee_range
SHOT_RANGE = rules.ranged_range
CONE = rules.cone_cos


def decide(state: dict, memory: dict) -> tuple[dict, dict]:
    own, now = state["own_position"], state["opponent_position"]
    before = memory.get("seen", now)
    memory["seen"] = now
    # Attacks are judged after this tick's moves, so assume that the last step repeats.
    dx = 2 * now["x"] - before["x"] - own["x"]
    dy = 2 * now["y"] - before["y"] - own["y"]
    if math.hypot(now["x"] - own["x"], now["y"] - own["y"]) <= 2 * MELEE_RANGE:
        dx, dy = now["x"] - own["x"], now["y"] - own["y"]  # it cannot run through us
    distance = math.hypot(dx, dy)
    loaded = state["ranged_uses_remaining"] > 0 and state["ranged_cooldown_remaining"] == 0

    if dx * state["own_facing"]["dx"] + dy * state["own_facing"]["dy"] < CONE * distance:
        return {"type": "rotate", "dx": dx, "dy": dy}, memory
    if loaded and distance <= SHOT_RANGE:
        return {"type": "attack_ranged"}, memory
    if distance <= MELEE_RANGE:
        return {"type": "attack_melee"}, memory
    return {"type": "idle"}, memory
