"""Validates and reads an action in the same way as the sandbox's worker does in a match."""

from __future__ import annotations

from math import inf, isfinite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    Vector = tuple[float, float]
    Action = Mapping[str, Any]
    Move = tuple[str, Vector | None, Vector | None]  # an action's type, step and wanted facing

STILL_MOVES: dict[str, Move] = {
    name: (name, None, None) for name in ("idle", "attack_melee", "attack_ranged", "defend")
}


def read_number(action: Action, key: str) -> float:
    value: Any = action.get(key)
    if type(value) is not float and isinstance(value, (int, float)) and type(value) is not bool:
        try:  # the base type's method gives the true value, whatever a subclass claims
            value = float.__float__(value) if isinstance(value, float) else int.__float__(value)
        except OverflowError:
            value = inf
    if type(value) is not float or not isfinite(value):
        raise ValueError(f"{key} of {action['type']} must be a finite int or float, not {value!r}")
    return value


def read_action(action: Action | None) -> Move:
    if action is None:
        return STILL_MOVES["idle"]
    name = action.get("type") if isinstance(action, dict) else None
    if not isinstance(name, str):
        raise ValueError(f'an action is a dict such as {{"type": "idle"}}, not {action!r}')
    if name in STILL_MOVES:
        return STILL_MOVES[name]
    if name not in ("move", "rotate", "move_and_rotate"):
        raise ValueError(f"unknown action type {name!r}")
    vector = read_number(action, "dx"), read_number(action, "dy")
    if name != "move_and_rotate":
        return (name, vector, None) if name == "move" else (name, None, vector)
    if "facing_dx" in action or "facing_dy" in action:
        return name, vector, (read_number(action, "facing_dx"), read_number(action, "facing_dy"))
    return name, vector, vector
