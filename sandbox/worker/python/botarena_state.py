"""`state`: dicts that also read as attributes and as dataclasses, frozen or as editable copies."""

from __future__ import annotations

from _operator import itemgetter

from botarena_words import nearest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# state.c fills them in this order.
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
