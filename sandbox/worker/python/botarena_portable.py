"""For `check --portable`: warns of code that battlellmrobots.com would refuse.

This is a lint, not a security measure.
"""

from __future__ import annotations

import _ast
import json

from botarena_faults import caller_place, sources, warn
from botarena_checks import parse, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MODULES = ("math", "itertools", "functools", "heapq", "bisect")
BUILT_INS = (
    "eval exec open compile getattr setattr delattr vars dir globals locals input breakpoint "
    "__import__"
).split()
SITE = "battlellmrobots.com"


def refusal(node: Any) -> str | None:
    if isinstance(node, _ast.ImportFrom) and node.names[0].name == "*":
        return "a wildcard import: name what you import"
    if isinstance(node, (_ast.Import, _ast.ImportFrom)):
        plain = isinstance(node, _ast.Import)
        for module in [alias.name for alias in node.names] if plain else [getattr(node, "module")]:
            if module == "botarena":
                return "importing botarena: only this arena has the kit"
            if module not in MODULES:
                return f"importing {module}: use only {', '.join(MODULES)}"
    if isinstance(node, _ast.Name) and node.id in BUILT_INS:
        return f"the name {node.id}: do without it, or rename it"
    if isinstance(node, _ast.Attribute) and node.attr in ("format", "format_map"):
        return f".{node.attr}: use an f-string"
    if isinstance(node, _ast.Attribute) and node.attr[:2] == node.attr[-2:] == "__":
        return f"the dunder attribute {node.attr}: do without it"
    return None


def lint_source() -> None:
    for sibling in sorted(sources.keys() - {"bot.py"})[:1]:
        warn("not_portable", f"{SITE} takes one file: move this into bot.py", f"{sibling}:1")
    for node in walk(parse("bot.py")):
        if refused := refusal(node):
            warn("not_portable", f"{SITE} refuses {refused}", f"bot.py:{node.lineno}")


def lint_answer(action: object, memory: object) -> None:
    if isinstance(action, dict) and "facing_dx" in action:
        warn("maybe_not_portable", f"{SITE} is not known to take facing_dx and facing_dy")
    try:
        changed = json.loads(json.dumps(memory)) != memory
    except (TypeError, ValueError, RecursionError) as error:
        warn("not_portable", f"{SITE} needs memory that JSON can hold: {error}")
        return
    if changed:
        advice = "tuples come back as lists, and keys as strings"
        warn("maybe_not_portable", f"memory changes on its way through JSON: {advice}")


def warn_of_attributes(classes: tuple[Any, ...]) -> None:
    first_place: list[str] = []

    def reader(field: str) -> property:
        def read(record: Any) -> Any:
            first_place[:] = first_place or [caller_place()]
            advice = 'read state by key, as in state["own_position"]["x"]'
            message = f"{SITE} is not known to take attributes: {advice}"
            warn("maybe_not_portable", message, first_place[0])
            return record[field]

        return property(read)

    for shape in classes:
        for field in shape._fields:
            setattr(shape, field, reader(field))


def portable_decide(decide: Any, classes: tuple[type, ...]) -> Any:
    warn_of_attributes(classes)

    def linted(state: object, memory: object) -> object:
        answer = decide(state, memory)
        if isinstance(answer, (tuple, list)) and len(answer) == 2:
            lint_answer(*answer)
        return answer

    lint_source()
    return linted
