"""Validates an answer that the fast path in answer.c rejected, and explains any mistake."""

from __future__ import annotations

from _botarena import ACTION_NAMES, ACTION_NUMBER_COUNTS
from botarena_faults import Mistake, brief, place_that_quotes, warn
from botarena_kit import _hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STEP = ("dx", "dy")
FACING = ("facing_dx", "facing_dy")
KEYS = {name: (STEP + FACING)[:count] for name, count in zip(ACTION_NAMES, ACTION_NUMBER_COUNTS)}
INFINITY = float("inf")


def is_a(value: object, *kinds: type) -> bool:
    """Like isinstance, but not fooled by a __class__ attribute."""
    return issubclass(type(value), kinds)


def split_pair(answer: Any) -> tuple[dict[Any, Any], object]:
    items = list(answer) if is_a(answer, tuple, list) else []
    if len(items) != 2:
        shown = brief(answer).replace("of type", "a value of type")
        raise Mistake(
            f"decide returned {shown}, not a pair: end every path with `return action, memory`"
        )
    if [is_a(item, dict) and "type" in item for item in items] == [False, True]:
        raise Mistake("the pair is the wrong way round: write `return action, memory`")
    if not is_a(items[0], dict):
        raise Mistake(f'the action is {brief(items[0])}, not a dict such as {{"type": "idle"}}')
    return dict(dict.items(items[0])), items[1]


def read_type(action: dict[Any, Any]) -> str:
    known = ", ".join(ACTION_NAMES)
    if "type" not in action:
        raise Mistake(f'the action has no "type" key. The types are {known}')
    name = action["type"]
    if not is_a(name, str):
        raise Mistake(f"the action's type is {brief(name)}, not one of the strings {known}")
    name = str.__str__(name)
    if name in ACTION_NAMES:
        return str(name)
    guess = _hints.nearest(name, ACTION_NAMES)
    hint = f"did you mean {guess!r}? " if guess else ""
    raise Mistake(
        f"unknown action type {name[:40]!r}: {hint}The types are {known}",
        place_that_quotes(name[:40], "type"),
    )


def read_number(action: dict[Any, Any], name: str, key: str) -> float:
    if key not in action:
        both = "facing_dx and facing_dy, both or neither" if key in FACING else "dx and dy"
        given = [str(other)[:20] for other in list(action)[:8]]
        raise Mistake(
            f"{name} lacks {key}: it takes the numbers {both} (it has {', '.join(given)})",
            place_that_quotes(name, *given) if set(given) - {"type", *STEP} else "",
        )
    value = action[key]
    if is_a(value, bool) or not is_a(value, int, float):
        raise Mistake(f"{key} of {name} is {brief(value)}, not an int or a float")
    try:
        # The base type's method gives the true value, whatever a subclass claims.
        number = float.__float__(value) if is_a(value, float) else int.__float__(value)
    except OverflowError:
        raise Mistake(f"{key} of {name} is too large to be a finite float") from None
    if not -INFINITY < number < INFINITY:
        raise Mistake(f"{key} of {name} is {number}, not a finite number")
    return number


def warn_of_extra_key(name: str, key: object) -> None:
    shown = repr(key[:40]) if isinstance(key, str) else brief(key)
    place = place_that_quotes(key[:40], name) if type(key) is str else ""
    if name == "move_and_rotate":
        warn(
            "facing_key",
            f"move_and_rotate IGNORES the key {shown}. To choose the facing, use facing_dx and "
            "facing_dy; without them the bot turns toward its step",
            place,
        )
    else:
        takes = " and ".join(KEYS[name]) or "no other key"
        warn("extra_key", f"{name} ignores the key {shown}: it takes {takes}", place)


def plain_answer(answer: object) -> tuple[dict[str, object], object]:
    """Return the same answer in exact built-in types, without extra keys."""
    action, memory = split_pair(answer)
    name = read_type(action)
    keys = KEYS[name]
    if not any(key in action for key in FACING):
        keys = keys[:2]
    plain: dict[str, object] = {key: read_number(action, name, key) for key in keys}
    plain["type"] = name
    for key in list(action)[:32]:
        if key not in plain:
            warn_of_extra_key(name, key)
    return plain, memory
