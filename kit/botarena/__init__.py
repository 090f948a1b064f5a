"""The rules of botarena, for looking ahead and for testing bots.

    game = botarena.start(seed=7)
    game = game.step({"type": "move", "dx": 3, "dy": 0}, {"type": "idle"})
    decide(game.state("a"), {})

Every sandbox contains this package, and uses it to build `state`. Each imported module slows the
sandbox's forks, so a module that only some functions need is imported inside those functions.
"""

from __future__ import annotations

import sys

from ._game import Game
from ._hill import Hill, apart, draws, first_hill
from ._pen import Pen
from ._rate import rate
from ._rules import Rules
from ._state import CLASSES_BY_REVISION
from ._tick import Fighter, direction, fighter

try:
    from ._native import accelerate
except ImportError:
    pass  # in a browser, or installed without a C compiler
else:
    accelerate(Game, Fighter, Hill, Rules, CLASSES_BY_REVISION)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from os import PathLike
    from typing import Any

    from ._actions import Vector

    Decide = Callable[[Any, Any], Any]

__all__ = ["Fighter", "Game", "Hill", "Rules", "draw", "rules"]
__all__ += ["from_state", "play", "rate", "read_replay", "start"]

LAST_SEED = 2**53 - 1

rules = Rules()  # in a sandbox, this is set to the rules of the current match
draw = Pen()
sys.modules[f"{__name__}.draw"] = draw  # type: ignore[assignment]


def start(seed: int = 0, rules: Rules | Mapping[str, float] | str | None = None) -> Game:
    """Return the start of a match. `rules` may be a Rules, a rule set's name, or a dict."""
    if not 0 <= seed <= LAST_SEED:
        raise ValueError(f"a seed is from 0 to {LAST_SEED}, not {seed}")
    chosen = choose_rules(rules)
    scale, (one, other) = chosen.arena_size / 100, start_places(seed)

    def facing(own: Vector, opponent: Vector) -> Fighter:
        x, y = own[0] * scale, own[1] * scale
        dx, dy = direction(opponent[0] - own[0], opponent[1] - own[1])
        return fighter(x, y, dx, dy, chosen.starting_hp, 0, chosen.ranged_uses)

    a, b = facing(one, other), facing(other, one)
    return Game(chosen, a, b, 0, first_hill(chosen, a, b) if chosen.revision >= 2 else None)


def play(
    decide_a: Decide,
    decide_b: Decide,
    seed: int = 0,
    rules: Rules | Mapping[str, float] | str | None = None,
) -> Game:
    """Play two `decide` functions to the end, and return the final Game.

    There is no sandbox or time limit, and anything that would be a fault in a match raises an
    exception. During the call, `botarena.rules` is set to the rules of this match. A bot that
    copied a rule when it was imported keeps the old value.
    """
    game, before = start(seed, rules), globals()["rules"]
    memory_a: Any = {}
    memory_b: Any = {}
    globals()["rules"] = game.rules
    try:
        while not game.winner:
            action_a, memory_a = decide_a(game.state("a"), memory_a)
            action_b, memory_b = decide_b(game.state("b"), memory_b)
            game = game.step(action_a or {}, action_b or {})
    finally:
        globals()["rules"] = before
    return game


def from_state(
    state: Mapping[str, Any],
    opponent_cooldown: int | None = None,
    opponent_uses: int | None = None,
    rules: Rules | Mapping[str, float] | str | None = None,
) -> Game:
    """Build a Game from a bot's `state`, with that bot as side "a".

    Where the state does not show the opponent's cooldown or remaining shots, its gun is assumed
    to be ready and full. Pass `opponent_cooldown` or `opponent_uses` to override that.
    """
    chosen = choose_rules(rules)

    def side(position: Any, facing: Any, hp: float, cooldown: int, uses: int) -> Fighter:
        return fighter(position["x"], position["y"], facing["dx"], facing["dy"], hp, cooldown, uses)

    gun = state["ranged_cooldown_remaining"], state["ranged_uses_remaining"]
    own = side(state["own_position"], state["own_facing"], state["own_hp"], *gun)
    uses = chosen.ranged_uses if opponent_uses is None else opponent_uses
    shows_more = chosen.revision >= 2
    if opponent_cooldown is None:
        opponent_cooldown = state["opponent_cooldown_remaining"] if shows_more else 0
    position, facing = state["opponent_position"], state["opponent_facing"]
    opponent = side(position, facing, state["opponent_hp"], opponent_cooldown, uses)
    game = Game(chosen, own, opponent, state["tick"])
    if shows_more:
        hill, after = state["hill"], state["next_hill"]
        game.hill = Hill((hill["x"], hill["y"], hill["ticks_left"], after["x"], after["y"]))
        game.last_actions = "idle", state["opponent_last_action"]
    return game


def read_replay(path: str | PathLike[str]) -> list[Game]:
    """Return the Game that the bots saw on each tick, in order, followed by the final Game."""
    import gzip
    import json

    with open(path, "rb") as file:
        content = file.read()
    try:
        return games_of(json.loads(gzip.decompress(content) if content[:1] == b"\x1f" else content))
    except (LookupError, TypeError, ValueError, EOFError, gzip.BadGzipFile) as error:
        raise ValueError(f"{path} is no replay that this kit can read: {error!r}") from None


def games_of(replay: Any) -> list[Game]:
    chosen, fields = Rules(**replay["rules"], **replay["angles"]), Fighter.__annotations__
    games: list[Game] = []
    for number, tick in enumerate([{**replay, "after": replay["start"]}, *replay["ticks"]]):
        a, b = (fighter(*(side[field] for field in fields)) for side in tick["after"])
        game, faulted = Game(chosen, a, b, number), [note["bot"] for note in tick.get("faults", ())]
        if "world" in tick:
            keys = "hill_x", "hill_y", "hill_ticks_left", "next_hill_x", "next_hill_y"
            game.hill = Hill(tick["world"][key] for key in keys)
        if number:
            game.last_actions = tick["actions"][0]["type"], tick["actions"][1]["type"]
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


def start_places(seed: int) -> tuple[Vector, Vector]:
    """Return both starting positions in an arena of size 100, chosen with SplitMix64."""
    if seed == 0:
        return (10, 50), (90, 50)
    numbers = draws(seed)
    while True:
        ax, ay, bx, by = (10 + 80 * next(numbers) for _ in range(4))
        if apart((ax, ay), (bx, by)) >= 40:
            return (ax, ay), (bx, by)
