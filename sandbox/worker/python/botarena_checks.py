"""For `check`: reports reads of state fields that do not exist, even if the bot hides the error."""

from __future__ import annotations

import _ast

from botarena_faults import caller_place, sources, warn
from botarena_kit import _state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Record = _state.Record

MOST_BYTES_LEARNT = 128 << 10  # learn_own_words skips a larger bot, to stay well within load_ms

own_words: set[object] = set()


def walk(root: Any) -> Iterator[Any]:
    """Like ast.walk. Importing the ast module would take longer than the whole check."""
    nodes = [root]
    for node in nodes:
        yield node
        for field in node._fields:
            value = getattr(node, field, None)
            children = value if isinstance(value, list) else [value]
            nodes += [child for child in children if isinstance(child, _ast.AST)]


def parse(name: str) -> Any:
    return compile(sources[name], name, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)


def field_read(node: Any) -> tuple[Any, Any]:
    """If the node reads a field, return the object's node and the node that names the field."""
    if isinstance(node, _ast.Attribute) and type(node.ctx) is _ast.Load:
        return node.value, node
    if isinstance(node, _ast.Subscript) and type(node.ctx) is _ast.Load:
        return node.value, node.slice
    if isinstance(node, _ast.Compare) and type(node.ops[0]) in (_ast.In, _ast.NotIn):
        among: Any = node.comparators[0]
        keys = getattr(getattr(among, "func", None), "attr", "") == "keys"
        return among.func.value if keys else among, node.left
    if isinstance(node, _ast.Call) and getattr(node.func, "attr", "") == "get" and node.args:
        return getattr(node.func, "value"), node.args[0]
    return None, None


def word_of(node: Any) -> object:
    return node.value if isinstance(node, _ast.Constant) else getattr(node, "attr", None)


def learn_own_words() -> None:
    """Collect the names and constants that appear in the bot's source outside field reads.

    The bot may have added such a name as a field to its own copy of the state, so reading that
    field from a copy causes no warning.
    """
    if own_words or sum(map(len, sources.values())) > MOST_BYTES_LEARNT:
        return
    for name in sources:
        try:
            nodes = list(walk(parse(name)))
        except (SyntaxError, ValueError):
            continue  # the error matters only if the bot imports this file
        reading = {field_read(node)[1] for node in nodes}
        for node in nodes:
            if node not in reading:
                own_words.update((word_of(node), getattr(node, "arg", None)))


def is_invented(name: object) -> bool:
    learn_own_words()
    return bool(own_words) and name not in own_words


def adapts_to_rules() -> bool:
    """Return True if the bot seems to test which rules are in force.

    Such a bot may safely read fields that exist only under other rules.
    """
    signs = b".rules", b"import rules", b", rules", b"dict(state", b"len(state"
    return any(sign in source for source in sources.values() for sign in signs)


def scan(
    shape: Record, functions: dict[str, Any], name: str, position: int, helper: bool = False
) -> None:
    """Warn of unknown fields that function `name` reads from its parameter at `position`.

    This inspects the source, so it also covers lines that never run in the match.
    """
    function = functions.pop(name, None)
    if not function or function.decorator_list or position >= len(function.args.args):
        return
    state, nodes = function.args.args[position].arg, list(walk(function))
    bound = [node.arg for node in nodes if isinstance(node, _ast.arg)]
    bound += [node.id for node in nodes if type(node) is _ast.Name and type(node.ctx) is _ast.Store]
    if bound.count(state) > 1:
        return  # the parameter's name is rebound, so it may not refer to the state
    known = _state.FIELDS if adapts_to_rules() else shape._fields
    for node in nodes:
        base, naming = field_read(node)
        field = word_of(naming) if naming is node or isinstance(naming, _ast.Constant) else None
        if getattr(base, "id", "") == state and field is not None and field not in known:
            # Helper functions are judged more leniently, because their argument may also be a copy
            # of the state, or one of the bot's own objects.
            innocent = naming is node and (helper or hasattr(_state.Record, str(field)))
            if not innocent and (not helper or is_invented(field)):
                warn("unknown_field", shape._no_such_field(field), f"bot.py:{node.lineno}")
        for index, argument in enumerate(node.args if isinstance(node, _ast.Call) else ()):
            if getattr(argument, "id", "") == state:
                scan(shape, functions, getattr(node.func, "id", ""), index, helper=True)


class Watchful(_state.Record):
    __slots__ = ()

    def _notice(self, name: object) -> None:
        # Names that start with an underscore are ignored, because libraries probe for them.
        if name in self._fields or dict.__contains__(self, name) or str(name).startswith("_"):
            return
        if isinstance(self, _state.Frozen) or is_invented(name):
            warn("unknown_field", self._no_such_field(name), caller_place())

    def get(self, name: object, default: Any = None) -> Any:
        self._notice(name)
        return super().get(name, default)

    def __contains__(self, name: object) -> bool:
        self._notice(name)
        return super().__contains__(name)

    def __missing__(self, name: object) -> Any:
        self._notice(name)
        super().__missing__(name)

    def __getattr__(self, name: str) -> Any:
        self._notice(name)
        return super().__getattr__(name)


def watchful(classes: dict[str, type[Record]]) -> dict[str, type[Record]]:
    return {
        name: type(base.__name__, (Watchful, base), {"__slots__": ()})
        for name, base in classes.items()
    }


def watchful_classes(frozen: dict[str, type[Record]]) -> dict[str, type[Record]]:
    body = parse("bot.py").body
    functions = {node.name: node for node in body if isinstance(node, _ast.FunctionDef)}
    scan(frozen["State"](), functions, "decide", 0)
    if any(b"copy" in source for source in sources.values()):
        learn_own_words()  # do this while loading, or the time would count against a tick
        _state.EDITABLE.update(watchful(_state.EDITABLE))
    return watchful(frozen)
