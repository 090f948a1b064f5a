"""For `check`: reports reads of state fields that do not exist, even if the bot hides the error."""

from __future__ import annotations

import _ast

from botarena_faults import caller_place, sources, warn
from botarena_state import FROZEN, SHAPES, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def walk(root: Any) -> Iterator[Any]:
    """Like ast.walk, whose module takes longer to import than the check takes."""
    nodes = [root]
    for node in nodes:
        yield node
        for field in node._fields:
            value = getattr(node, field, None)
            children = value if isinstance(value, list) else [value]
            nodes += [child for child in children if isinstance(child, _ast.AST)]


def parse(name: str) -> Any:
    return compile(sources[name], name, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)


def name_read_from(node: Any, variable: str) -> object:
    """The field that this node reads straight from the variable, or None."""
    base: Any = None
    name: Any = None
    if isinstance(node, _ast.Attribute) and not hasattr(Record, node.attr):
        base, name = node.value, node.attr
    elif isinstance(node, _ast.Subscript):
        base, name = node.value, node.slice
    elif isinstance(node, _ast.Call) and isinstance(node.func, _ast.Attribute) and node.args:
        base, name = node.func.value if node.func.attr == "get" else None, node.args[0]
    if not isinstance(base, _ast.Name) or base.id != variable:
        return None
    return name.value if isinstance(name, _ast.Constant) else name if type(name) is str else None


def scan_decide() -> None:
    """Find such reads on lines of decide that no tick of the check may reach."""
    for function in parse("bot.py").body:
        if not isinstance(function, _ast.FunctionDef) or function.name != "decide":
            continue
        nodes = list(walk(function))
        parameters = [node.arg for node in nodes if isinstance(node, _ast.arg)]
        names = [node for node in nodes if isinstance(node, _ast.Name)]
        rebound = parameters[1:] + [name.id for name in names if type(name.ctx) is _ast.Store]
        if function.decorator_list or not function.args.args or parameters[0] in rebound:
            continue  # the name may then mean something other than the state
        for node in nodes:
            field = name_read_from(node, parameters[0])
            if field is not None and field not in SHAPES["State"]:
                message = FROZEN["State"]()._no_such_field(field)
                warn("unknown_field", message, f"bot.py:{node.lineno}")


class Watchful(Record):
    __slots__ = ()

    def _notice(self, name: object) -> None:
        # Libraries probe for underscored names.
        if name not in self._fields and not str(name).startswith("_"):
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


def watchful_classes() -> tuple[type, ...]:
    scan_decide()
    return tuple(type(name, (Watchful, base), {"__slots__": ()}) for name, base in FROZEN.items())
