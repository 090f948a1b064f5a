"""Plays one tick. Operations are in the same order as in engine/tick.c, so floats match exactly."""

from __future__ import annotations

from _collections import _tuplegetter  # type: ignore[import]
from math import inf, sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._actions import Move, Vector
    from ._rules import Rules

TOLERANCE = 1e-9  # the margin for comparing distances and cosines, in the acting bot's favour


class Fighter(tuple[float, float, float, float, float, int, int]):
    """One bot's state in a match, as a tuple whose items also have names."""

    __slots__ = ()
    x: float
    y: float
    facing_dx: float
    facing_dy: float
    hp: float
    cooldown: int
    uses: int


for place, field in enumerate(Fighter.__annotations__):
    setattr(Fighter, field, _tuplegetter(place, None))


def fighter(x: float, y: float, dx: float, dy: float, hp: float, wait: int, uses: int) -> Fighter:
    return Fighter((float(x), float(y), float(dx), float(dy), float(hp), wait, uses))


def direction(x: float, y: float) -> Vector:
    length = sqrt(x * x + y * y)
    if length == inf:  # scaling by a power of two shrinks the vector without rounding
        return direction(x * 2.0**-600, y * 2.0**-600)
    return x / length, y / length


def in_arena(x: float, y: float, size: float) -> Vector:
    return (
        0.0 if x < 0 else float(size) if x > size else x,
        0.0 if y < 0 else float(size) if y > size else y,
    )


def moved(rules: Rules, one: Fighter, step: Vector | None) -> Vector:
    x, y = step or (0.0, 0.0)
    length = sqrt(x * x + y * y)
    if length < TOLERANCE:
        return one[0], one[1]
    if length > rules.move_speed + TOLERANCE:
        x, y = direction(x, y)
        x, y = x * rules.move_speed, y * rules.move_speed
    return in_arena(one[0] + x, one[1] + y, rules.arena_size)


def turned(rules: Rules, one: Fighter, wanted: Vector | None) -> Vector:
    x, y = one[2], one[3]
    if not wanted or sqrt(wanted[0] * wanted[0] + wanted[1] * wanted[1]) < TOLERANCE:
        return x, y
    to_x, to_y = direction(*wanted)
    if x * to_x + y * to_y >= rules.turn_cos - TOLERANCE:
        return to_x, to_y
    # A turn of exactly 180 degrees has no shorter direction, so it goes counter-clockwise.
    sine = -float(rules.turn_sin) if x * to_y - y * to_x < -TOLERANCE else rules.turn_sin
    return direction(x * rules.turn_cos - y * sine, x * sine + y * rules.turn_cos)


def separated(rules: Rules, a: Vector, b: Vector, line_before: Vector) -> tuple[Vector, Vector]:
    x, y = b[0] - a[0], b[1] - a[1]
    if sqrt(x * x + y * y) < TOLERANCE:
        x, y = line_before
    if sqrt(x * x + y * y) < TOLERANCE:
        return a, b
    size = rules.arena_size
    x, y = (part * rules.bot_radius for part in direction(x, y))
    middle_x = min(max((a[0] + b[0]) * 0.5, abs(x)), size - abs(x))
    middle_y = min(max((a[1] + b[1]) * 0.5, abs(y)), size - abs(y))
    return in_arena(middle_x - x, middle_y - y, size), in_arena(middle_x + x, middle_y + y, size)


def within_cone(rules: Rules, facing: Vector, x: float, y: float) -> bool:
    length = sqrt(x * x + y * y)
    if length < TOLERANCE:
        return True
    return facing[0] * (x / length) + facing[1] * (y / length) >= rules.cone_cos - TOLERANCE


def lands(rules: Rules, attacker: Fighter, name: str, facing: Vector, x: float, y: float) -> bool:
    if name == "attack_melee":
        reach = rules.melee_range
    elif name == "attack_ranged" and attacker[6] > 0 and attacker[5] <= 0:
        reach = rules.ranged_range
    else:
        return False
    return sqrt(x * x + y * y) <= reach + TOLERANCE and within_cone(rules, facing, x, y)


def resolve(
    rules: Rules, a: Fighter, b: Fighter, move_a: Move, move_b: Move
) -> tuple[Fighter, Fighter]:
    place_a, place_b = moved(rules, a, move_a[1]), moved(rules, b, move_b[1])
    facing_a, facing_b = turned(rules, a, move_a[2]), turned(rules, b, move_b[2])
    x, y = place_b[0] - place_a[0], place_b[1] - place_a[1]
    if sqrt(x * x + y * y) < 2 * rules.bot_radius - TOLERANCE:
        place_a, place_b = separated(rules, place_a, place_b, (b[0] - a[0], b[1] - a[1]))
        x, y = place_b[0] - place_a[0], place_b[1] - place_a[1]
    blow_a = move_a[0] if lands(rules, a, move_a[0], facing_a, x, y) else None
    blow_b = move_b[0] if lands(rules, b, move_b[0], facing_b, -x, -y) else None
    # A block works only if the defender faces away from the attacker, the way the attack travels.
    a_blocks = move_a[0] == "defend" and within_cone(rules, facing_a, -x, -y)
    b_blocks = move_b[0] == "defend" and within_cone(rules, facing_b, x, y)
    gun_a, gun_b = gun(rules, a, blow_a), gun(rules, b, blow_b)
    if rules.parry and blow_a == "attack_ranged" and move_b[0] == "defend":
        blow_a = None if within_cone(rules, facing_b, -x, -y) else blow_a
    if rules.parry and blow_b == "attack_ranged" and move_a[0] == "defend":
        blow_b = None if within_cone(rules, facing_a, x, y) else blow_b
    return (
        Fighter((*place_a, *facing_a, hp_left(rules, a, blow_b, a_blocks), *gun_a)),
        Fighter((*place_b, *facing_b, hp_left(rules, b, blow_a, b_blocks), *gun_b)),
    )


def hp_left(rules: Rules, victim: Fighter, blow: str | None, blocks: bool) -> float:
    if not blow:
        return victim[4]
    damage = rules.ranged_damage if blow == "attack_ranged" else rules.melee_damage
    left = victim[4] - (damage * rules.defend_multiplier if blocks else damage)
    return 0.0 if left < TOLERANCE else left


def gun(rules: Rules, one: Fighter, blow: str | None) -> tuple[int, int]:
    """Return the fighter's cooldown and remaining shots after the tick."""
    if blow == "attack_ranged":
        return rules.ranged_cooldown, one[6] - 1
    return one[5] and one[5] - 1, one[6]
