"""The hill, as in engine/hill.c."""

from __future__ import annotations

from _collections import _tuplegetter  # type: ignore[import]
from math import sqrt

from ._tick import TOLERANCE, Fighter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._actions import Vector
    from ._rules import Rules


class Hill(tuple[float, float, int, float, float]):
    """The hill's position, the number of ticks until it moves, and its next position."""

    __slots__ = ()
    x: float
    y: float
    ticks_left: int
    next_x: float
    next_y: float


for place, field in enumerate(Hill.__annotations__):
    setattr(Hill, field, _tuplegetter(place, None))


def draws(state: int) -> Iterator[float]:
    """Yield numbers in [0, 1) from the SplitMix64 generator."""
    while True:
        mixed = state = (state + 0x9E3779B97F4A7C15) % 2**64
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        yield ((mixed ^ mixed >> 31) >> 11) / 2**53


def apart(one: Vector, other: Vector) -> float:
    x, y = one[0] - other[0], one[1] - other[1]
    return sqrt(x * x + y * y)


def hill_at(rules: Rules, x: float, y: float) -> Hill:
    size = rules.arena_size
    numbers = draws(int(x / size * 2**30) % 2**32 << 32 ^ int(y / size * 2**30) % 2**64)
    while True:
        after = size * (0.15 + 0.7 * next(numbers)), size * (0.15 + 0.7 * next(numbers))
        if apart(after, (x, y)) >= 0.3 * size:
            return Hill((x, y, rules.hill_ticks, *after))


def first_hill(rules: Rules, a: Fighter, b: Fighter) -> Hill:
    size, x, y = rules.arena_size, (a.x + b.x) * 0.5, (a.y + b.y) * 0.5
    outward = -a.facing_dy * (size / 2 - x) + a.facing_dx * (size / 2 - y) < 0
    aside = (-0.2 if outward else 0.2) * size
    return hill_at(rules, x + -a.facing_dy * aside, y + a.facing_dx * aside)


def drained(rules: Rules, one: Fighter) -> Fighter:
    left = one[4] - rules.hill_damage
    return Fighter((*one[:4], 0.0 if left < TOLERANCE else left, *one[5:]))


def resolve_hill(rules: Rules, hill: Hill, a: Fighter, b: Fighter) -> tuple[Hill, Fighter, Fighter]:
    reach = rules.hill_radius + TOLERANCE if rules.hill_radius > 0 else -1
    a_is_on, b_is_on = apart(a[:2], hill[:2]) <= reach, apart(b[:2], hill[:2]) <= reach
    if a_is_on != b_is_on:
        a, b = (a, drained(rules, b)) if a_is_on else (drained(rules, a), b)
    if hill[2] > 1:
        return Hill((hill[0], hill[1], hill[2] - 1, hill[3], hill[4])), a, b
    return hill_at(rules, hill[3], hill[4]), a, b
