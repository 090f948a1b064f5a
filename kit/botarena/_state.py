"""The types of `state`: read-only dicts that also act as dataclasses. A copy can be edited."""

from __future__ import annotations

from _operator import itemgetter

from ._hints import nearest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from ._game import Game
    from ._tick import Fighter

HP, COOLDOWN, USES = 4, 5, 6  # indices in a Fighter

# As in engine/state.c: the revision that added each field, and a function that returns its value.
FIELDS: dict[str, tuple[int, Callable[[Game, Fighter, Fighter], object]]] = {
    "own_position": (1, lambda game, own, other: record("Position", own)),
    "opponent_position": (1, lambda game, own, other: record("Position", other)),
    "own_facing": (1, lambda game, own, other: record("Facing", own[2:])),
    "opponent_facing": (1, lambda game, own, other: record("Facing", other[2:])),
    "own_hp": (1, lambda game, own, other: amount(own[HP])),
    "opponent_hp": (1, lambda game, own, other: amount(other[HP])),
    "ranged_cooldown_remaining": (1, lambda game, own, other: own[COOLDOWN]),
    "ranged_uses_remaining": (1, lambda game, own, other: own[USES]),
    "tick": (1, lambda game, own, other: game.tick),
    "hill": (2, lambda game, own, other: record("Hill", game.hill)),
    "next_hill": (2, lambda game, own, other: record("Position", game.hill and game.hill[3:])),
    "opponent_cooldown_remaining": (2, lambda game, own, other: other[COOLDOWN]),
    "opponent_last_action": (2, lambda game, own, other: game.last_actions[own is game.a]),
}
SHAPES: dict[str, tuple[str, ...]] = {
    "Position": ("x", "y"),
    "Facing": ("dx", "dy"),
    "Hill": ("x", "y", "ticks_left"),
}
for revision, _ in FIELDS.values():
    SHAPES[f"State {revision}"] = tuple(key for key in FIELDS if FIELDS[key][0] <= revision)


class FrozenError(TypeError, AttributeError):
    """A bot may expect TypeError from a frozen dict, or AttributeError from a frozen dataclass."""


class DataclassTrait:
    """A @dataclass attribute built on first use: importing `dataclasses` is slower than a match."""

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
    _shape = ""  # its key in SHAPES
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
        return revive, (self._shape, isinstance(self, Frozen), dict(self))

    def __deepcopy__(self, seen: dict[int, Any]) -> Record:
        from copy import deepcopy

        copy = seen[id(self)] = EDITABLE[self._shape]()
        copy.update({key: deepcopy(value, seen) for key, value in self.items()})
        return copy

    def copy(self) -> Record:
        fields = {
            key: value.copy() if isinstance(value, Record) else value for key, value in self.items()
        }
        return EDITABLE[self._shape](fields)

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
        """Do nothing, so that calling __init__ again cannot change the record."""

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise FrozenError("state is frozen: edit state.copy(), or keep your own data in memory")

    __setitem__ = __delitem__ = __setattr__ = __delattr__ = __ior__ = _refuse  # type: ignore
    clear = pop = popitem = setdefault = update = _refuse  # type: ignore


def classes_of(base: type[Record]) -> dict[str, type[Record]]:
    """Make a class for each shape. Frozen ones get properties, so `.x` is as fast as `["x"]`."""
    classes = {}
    for name, fields in SHAPES.items():
        members: dict[str, object] = {"__slots__": (), "_fields": fields, "__match_args__": fields}
        members["_shape"] = name
        if issubclass(base, Frozen):
            members.update({field: property(itemgetter(field)) for field in fields})
        classes[name] = type(name.split()[0], (base,), members)
    return classes


def revive(shape: str, frozen: bool, fields: dict[str, Any]) -> Record:
    return (FROZEN if frozen else EDITABLE)[shape](fields)


EDITABLE = classes_of(Editable)
FROZEN = classes_of(Frozen)
# One dict for each revision, from 1. It maps the layout names in engine/state.c to their classes.
CLASSES_BY_REVISION: list[dict[str, type]] = [
    {**FROZEN, "State": FROZEN[name]} for name in SHAPES if name.startswith("State")
]


def state_of(game: Game, own: Fighter, opponent: Fighter) -> Record:
    shape = FROZEN[f"State {game.rules.revision}"]
    return shape({key: FIELDS[key][1](game, own, opponent) for key in shape._fields})


def record(shape: str, values: Any) -> Record:
    return FROZEN[shape](zip(SHAPES[shape], values))


def amount(number: float) -> float:
    return number if number % 1 else int(number)
