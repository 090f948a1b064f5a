"""The rules of botarena in pure Python, for looking ahead and for testing bots.

    game = botarena.start(seed=7)
    game = game.step({"type": "move", "dx": 3, "dy": 0}, {"type": "idle"})
    decide(game.state("a"), {})

A step equals the engine's to the bit, so the arithmetic here keeps the order of engine/tick.c.
Every sandbox holds this module, and builds `state` from it. Imports slow each of its forks, so
those that only some functions need are inside them.
"""

from __future__ import annotations

import sys
from _operator import itemgetter
from math import cos, inf, isfinite, pi, sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from os import PathLike
    from typing import Any, Literal, NoReturn

    Side = Literal["a", "b"]
    Vector = tuple[float, float]
    Action = Mapping[str, Any]
    Move = tuple[str, Vector | None, Vector | None]  # an action's type, step and wanted facing

__all__ = ["Fighter", "Game", "Rules", "draw", "from_state", "read_replay", "rules", "start"]

TOLERANCE = 1e-9  # what each comparison of a distance or a cosine allows in the actor's favour
LAST_SEED = 2**53 - 1


class Rules:
    """The numbers of the game: `Rules()`, `Rules("brawl")` or `Rules(arena_size=300)`."""

    arena_size: float = 100
    bot_radius: float = 2
    starting_hp: float = 100
    max_ticks: int = 500
    move_speed: float = 5
    turn_rate_degrees: float = 90
    cone_degrees: float = 22.5
    melee_range: float = 5
    melee_damage: float = 10
    ranged_range: float = 30
    ranged_damage: float = 15
    ranged_cooldown: int = 10
    ranged_uses: int = 5
    defend_multiplier: float = 0.5
    forfeit_faults: int = 5
    tick_ms: int = 100
    load_ms: int = 2000
    memory_mib: int = 256
    # Worked out from the degrees, unless a match or a replay gives those that its engine used.
    cone_cos: float
    turn_cos: float
    turn_sin: float

    def __init__(self, name: str = "standard", /, **changes: float) -> None:
        if name not in NAMED_RULES:
            raise ValueError(f"no rules are named {name!r}: there are {', '.join(NAMED_RULES)}")
        values = vars(self)
        for key, value in {**NAMED_RULES[name], **changes}.items():
            if key not in Rules.__annotations__:
                raise ValueError(f"there is no rule {key!r}")
            values[key] = value
        turn = min(self.turn_rate_degrees, 180)
        angles = {"cone_cos": self.cone_degrees, "turn_cos": turn, "turn_sin": 90 - turn}
        for key, degrees in angles.items():
            values.setdefault(key, 0.0 if abs(degrees) == 90 else cos(degrees * pi / 180))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"rules are frozen: make others with Rules({name}=...)")

    def __repr__(self) -> str:
        pairs = (f"{key}={getattr(self, key)}" for key in Rules.__annotations__)
        return f"Rules({', '.join(pairs)})"


NAMED_RULES: dict[str, dict[str, float]] = {
    "standard": {},
    "brawl": {
        "arena_size": 80,
        "bot_radius": 6,
        "move_speed": 4,
        "melee_range": 16,
        "melee_damage": 4,
        "ranged_range": 40,
        "ranged_damage": 7,
        "ranged_uses": 100,
    },
}
rules = Rules()  # in a sandbox, the match's


class Fighter(tuple[float, float, float, float, float, int, int]):
    """One side of a game, as a tuple whose items also have names."""

    __slots__ = ()
    x: float
    y: float
    facing_dx: float
    facing_dy: float
    hp: float
    cooldown: int
    uses: int


for place, field in enumerate(Fighter.__annotations__):
    setattr(Fighter, field, property(itemgetter(place)))


class Game:
    """A match at one moment. Nothing changes it: `step` gives a new one."""

    __slots__ = ("rules", "a", "b", "tick", "winner", "reason", "faults_in_a_row")

    def __init__(self, rules: Rules, a: Fighter, b: Fighter, tick: int = 0) -> None:
        self.rules, self.a, self.b, self.tick = rules, a, b, tick
        self.winner: Literal["a", "b", "draw"] | None = None
        self.reason: Literal["knockout", "tick_limit", "forfeit"] | None = None
        self.faults_in_a_row = 0, 0

    def step(self, action_a: Action | None, action_b: Action | None) -> Game:
        """Play one tick. None stands for a fault, and a game that is over stays as it is.

        An action that would be a fault in a match raises ValueError.
        """
        if self.winner:
            return self
        rules = self.rules
        moves = read_action(action_a), read_action(action_b)
        faults = (
            self.faults_in_a_row[0] + 1 if action_a is None else 0,
            self.faults_in_a_row[1] + 1 if action_b is None else 0,
        )
        forfeits = faults[0] >= rules.forfeit_faults, faults[1] >= rules.forfeit_faults
        a, b = (self.a, self.b) if True in forfeits else resolve(rules, self.a, self.b, *moves)
        game = Game(rules, a, b, self.tick + 1)
        game.faults_in_a_row = faults
        if True in forfeits:
            game._end("forfeit", *forfeits)
        elif a[4] == 0 or b[4] == 0:
            game._end("knockout", a.hp == 0, b.hp == 0)
        elif game.tick >= rules.max_ticks:
            game._end("tick_limit", a.hp < b.hp - TOLERANCE, b.hp < a.hp - TOLERANCE)
        return game

    def _end(self, reason: Any, a_loses: bool, b_loses: bool) -> None:
        self.reason = reason
        self.winner = "draw" if a_loses == b_loses else "a" if b_loses else "b"

    def state(self, side: Side) -> Record:
        """What that side's `decide` would be given."""
        if side not in ("a", "b"):
            raise ValueError(f'the side is "a" or "b", not {side!r}')
        own, opponent = (self.a, self.b) if side == "a" else (self.b, self.a)
        state, position, facing = FROZEN_CLASSES
        values = (
            *(position(x=one.x, y=one.y) for one in (own, opponent)),
            *(facing(dx=one.facing_dx, dy=one.facing_dy) for one in (own, opponent)),
            *(one.hp if one.hp % 1 else int(one.hp) for one in (own, opponent)),
            *(own.cooldown, own.uses, self.tick),
        )
        return state(zip(SHAPES["State"], values))

    def __repr__(self) -> str:
        return f"Game(tick={self.tick}, a={self.a}, b={self.b}, winner={self.winner!r})"


def start(seed: int = 0, rules: Rules | Mapping[str, float] | str | None = None) -> Game:
    """The start of a match. `rules` may be a Rules, a name, or what a rules file would hold."""
    if not 0 <= seed <= LAST_SEED:
        raise ValueError(f"a seed is from 0 to {LAST_SEED}, not {seed}")
    chosen = choose_rules(rules)
    scale, (one, other) = chosen.arena_size / 100, start_places(seed)

    def facing(own: Vector, opponent: Vector) -> Fighter:
        x, y = own[0] * scale, own[1] * scale
        dx, dy = direction(opponent[0] - own[0], opponent[1] - own[1])
        return fighter(x, y, dx, dy, chosen.starting_hp, 0, chosen.ranged_uses)

    return Game(chosen, facing(one, other), facing(other, one))


def from_state(
    state: Mapping[str, Any],
    opponent_cooldown: int = 0,
    opponent_uses: int | None = None,
    rules: Rules | Mapping[str, float] | str | None = None,
) -> Game:
    """The game that a bot is in, with itself as side "a".

    A state does not show the opponent's gun, so it counts as ready and full unless you say more.
    """
    chosen = choose_rules(rules)

    def side(who: str, cooldown: int, uses: int) -> Fighter:
        position, facing, hp = (state[f"{who}_{part}"] for part in ("position", "facing", "hp"))
        return fighter(position["x"], position["y"], facing["dx"], facing["dy"], hp, cooldown, uses)

    own = side("own", state["ranged_cooldown_remaining"], state["ranged_uses_remaining"])
    uses = chosen.ranged_uses if opponent_uses is None else opponent_uses
    return Game(chosen, own, side("opponent", opponent_cooldown, uses), state["tick"])


def read_replay(path: str | PathLike[str]) -> list[Game]:
    """`games[t]` is the position that the bots saw on tick t, and `games[-1]` is the end."""
    import gzip
    import json

    with open(path, "rb") as file:
        content = file.read()
    try:
        return games_of(json.loads(gzip.decompress(content) if content[:1] == b"\x1f" else content))
    except (LookupError, TypeError, ValueError, EOFError, gzip.BadGzipFile) as error:
        raise ValueError(f"{path} is no replay that this kit can read: {error!r}") from None


class Pen:
    """Draws on this tick of the replay, in the arena's units. Outside a match it does nothing.

    `color` is a CSS colour. A mark whose numbers are no numbers is left out, and is no fault.
    """

    send: Callable[..., None] | None = None

    def point(self, x: float, y: float, color: str | None = None) -> None:
        self._mark("point", color, "", x, y)

    def line(self, x1: float, y1: float, x2: float, y2: float, color: str | None = None) -> None:
        self._mark("line", color, "", x1, y1, x2, y2)

    def circle(self, x: float, y: float, radius: float, color: str | None = None) -> None:
        self._mark("circle", color, "", x, y, radius)

    def label(self, x: float, y: float, text: object, color: str | None = None) -> None:
        self._mark("label", color, text, x, y)

    def _mark(self, shape: str, color: str | None, text: object, *numbers: float) -> None:
        try:
            if self.send:
                self.send(shape, str(color or ""), str(text), *numbers)
        except (TypeError, ValueError, OverflowError):
            pass


draw = Pen()
sys.modules[f"{__name__}.draw"] = draw  # type: ignore[assignment]


def games_of(replay: Any) -> list[Game]:
    chosen, fields = Rules(**replay["rules"], **replay["angles"]), Fighter.__annotations__
    games: list[Game] = []
    for number, tick in enumerate([{"after": replay["start"]}, *replay["ticks"]]):
        a, b = (fighter(*(side[field] for field in fields)) for side in tick["after"])
        game, faulted = Game(chosen, a, b, number), [note["bot"] for note in tick.get("faults", ())]
        if faulted:
            had_a, had_b = games[-1].faults_in_a_row
            game.faults_in_a_row = (had_a + 1) * ("a" in faulted), (had_b + 1) * ("b" in faulted)
        games.append(game)
    games[-1].winner, games[-1].reason = replay["result"]["winner"], replay["result"]["reason"]
    return games


def choose_rules(given: Rules | Mapping[str, float] | str | None) -> Rules:
    if given is None or isinstance(given, Rules):
        return given or rules
    return Rules(given) if isinstance(given, str) else Rules(**given)


def fighter(x: float, y: float, dx: float, dy: float, hp: float, wait: int, uses: int) -> Fighter:
    return Fighter((float(x), float(y), float(dx), float(dy), float(hp), wait, uses))


def start_places(seed: int) -> tuple[Vector, Vector]:
    """In an arena of size 100, drawn with SplitMix64."""
    if seed == 0:
        return (10, 50), (90, 50)
    while True:
        numbers = []
        for _ in range(4):
            mixed = seed = (seed + 0x9E3779B97F4A7C15) % 2**64
            mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
            mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
            numbers.append(10 + 80 * (((mixed ^ mixed >> 31) >> 11) / 2**53))
        ax, ay, bx, by = numbers
        if sqrt((ax - bx) * (ax - bx) + (ay - by) * (ay - by)) >= 40:
            return (ax, ay), (bx, by)


# Actions.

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


# One tick.


def direction(x: float, y: float) -> Vector:
    length = sqrt(x * x + y * y)
    if length == inf:  # a power of two shrinks it without rounding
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
    # An about-face has no short way, and goes counter-clockwise.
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
    # The attacker is straight behind a victim that faces the way the attack travels.
    a_blocks = move_a[0] == "defend" and within_cone(rules, facing_a, -x, -y)
    b_blocks = move_b[0] == "defend" and within_cone(rules, facing_b, x, y)
    return (
        Fighter((*place_a, *facing_a, hp_left(rules, a, blow_b, a_blocks), *gun(rules, a, blow_a))),
        Fighter((*place_b, *facing_b, hp_left(rules, b, blow_a, b_blocks), *gun(rules, b, blow_b))),
    )


def hp_left(rules: Rules, victim: Fighter, blow: str | None, blocks: bool) -> float:
    if not blow:
        return victim[4]
    damage = rules.ranged_damage if blow == "attack_ranged" else rules.melee_damage
    left = victim[4] - (damage * rules.defend_multiplier if blocks else damage)
    return 0.0 if left < TOLERANCE else left


def gun(rules: Rules, one: Fighter, blow: str | None) -> tuple[int, int]:
    """Its cooldown and uses after the tick."""
    if blow == "attack_ranged":
        return rules.ranged_cooldown, one[6] - 1
    return one[5] and one[5] - 1, one[6]


# `state`: dicts that also read as attributes and as dataclasses, frozen or as editable copies.

# sandbox/worker/state.c fills them in this order.
SHAPES = {
    "State": (
        "own_position",
        "opponent_position",
        "own_facing",
        "opponent_facing",
        "own_hp",
        "opponent_hp",
        "ranged_cooldown_remaining",
        "ranged_uses_remaining",
        "tick",
    ),
    "Position": ("x", "y"),
    "Facing": ("dx", "dy"),
}


class FrozenError(TypeError, AttributeError):
    """Both kinds, since a bot may expect a frozen dict's error or a frozen dataclass's."""


class DataclassTrait:
    """Stands in for what @dataclass adds, since importing `dataclasses` outlasts a match."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, record: object, owner: type[Record]) -> Any:
        import dataclasses

        trait = getattr(dataclasses.make_dataclass(owner.__name__, owner._fields), self.name)
        setattr(owner, self.name, trait)
        return trait


class Record(dict):  # type: ignore[type-arg]
    __slots__ = ()
    __dataclass_fields__ = DataclassTrait()
    __dataclass_params__ = DataclassTrait()
    _fields: tuple[str, ...] = ()

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return dict(self)

    def __getattr__(self, name: str) -> Any:
        if dict.__contains__(self, name):
            return dict.__getitem__(self, name)
        raise AttributeError(self._no_such_field(name))

    def __missing__(self, key: object) -> NoReturn:
        error = KeyError(key)
        error.add_note(self._no_such_field(key))
        raise error

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple([dict.get(self, name) for name in self._fields]))

    def __reduce__(self) -> tuple[Any, ...]:
        return revive, (type(self).__name__, isinstance(self, Frozen), dict(self))

    def __deepcopy__(self, seen: dict[int, Any]) -> Record:
        from copy import deepcopy

        copy = seen[id(self)] = EDITABLE[type(self).__name__]()
        copy.update({key: deepcopy(value, seen) for key, value in self.items()})
        return copy

    def copy(self) -> Record:
        fields = {
            key: value.copy() if isinstance(value, Record) else value for key, value in self.items()
        }
        return EDITABLE[type(self).__name__](fields)

    __copy__ = copy

    def _no_such_field(self, name: object) -> str:
        shape = type(self).__name__.lower()
        guess = nearest(str(name), self._fields)
        hint = f"did you mean {guess!r}? " if guess else ""
        return f"{shape} has no field {name!r}: {hint}Its fields are {', '.join(self._fields)}"


class Editable(Record):
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value


class Frozen(Record):
    __slots__ = ()

    def __new__(cls, *source: Any, **fields: Any) -> Frozen:
        record = dict.__new__(cls)
        dict.update(record, *source, **fields)
        return record

    def __init__(self, *source: Any, **fields: Any) -> None:
        """Do nothing, or calling it again would change the record."""

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise FrozenError("state is frozen: edit state.copy(), or keep your own data in memory")

    __setitem__ = __delitem__ = __setattr__ = __delattr__ = __ior__ = _refuse  # type: ignore
    clear = pop = popitem = setdefault = update = _refuse  # type: ignore


def classes_of(base: type[Record]) -> dict[str, type[Record]]:
    """One class for each shape. Properties make a frozen field's attribute as quick as its key."""
    classes = {}
    for name, fields in SHAPES.items():
        members: dict[str, object] = {"__slots__": (), "_fields": fields, "__match_args__": fields}
        if issubclass(base, Frozen):
            members.update({field: property(itemgetter(field)) for field in fields})
        classes[name] = type(name, (base,), members)
    return classes


def revive(shape: str, frozen: bool, fields: dict[str, Any]) -> Record:
    return (FROZEN if frozen else EDITABLE)[shape](fields)


EDITABLE = classes_of(Editable)
FROZEN = classes_of(Frozen)
FROZEN_CLASSES = tuple(FROZEN.values())


# Guessing which real name a bot meant by an invented one.

# What models write, and the game's word for it.
SYNONYMS = {
    **dict.fromkeys(("enemy", "opp", "foe", "target", "other"), "opponent"),
    **dict.fromkeys(("enemies", "opponents"), "opponent position"),
    **dict.fromkeys(("my", "me", "self", "player", "bot", "robot"), "own"),
    **dict.fromkeys(("pos", "location", "x", "y"), "position"),
    **dict.fromkeys(("direction", "dir", "angle", "heading", "rotation", "face"), "facing"),
    **dict.fromkeys(("health", "life"), "hp"),
    **dict.fromkeys(("ammo", "ammunition", "shots", "bullets"), "uses"),
    **dict.fromkeys(("shoot", "fire", "shot"), "ranged"),
    **dict.fromkeys(("block", "shield", "guard"), "defend"),
    **dict.fromkeys(("wait", "none", "noop", "stay"), "idle"),
    **dict.fromkeys(("time", "step", "round"), "tick"),
}


def letter_pairs(name: str) -> set[str]:
    words = [SYNONYMS.get(word, word) for word in name.lower()[:64].split("_")]
    return {f" {word} "[i:][:2] for word in words for i in range(len(word) + 1)}


def nearest(name: str, candidates: tuple[str, ...]) -> str | None:
    """The candidate that shares the most with the name, if any shares enough."""
    for candidate in candidates:
        if name in (f"d{candidate}", candidate[1:]):
            return candidate
    wanted = letter_pairs(name)

    def likeness(candidate: str) -> float:
        pairs = letter_pairs(candidate)
        shared = len(wanted & pairs)
        return shared / len(wanted) + 0.1 * shared / len(pairs)

    best = max(candidates, key=likeness)
    return best if likeness(best) > 0.55 else None
