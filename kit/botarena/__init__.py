"""The rules of botarena in pure Python, for looking ahead and for testing bots.

    game = botarena.start(seed=7)
    game = game.step({"type": "move", "dx": 3, "dy": 0}, {"type": "idle"})
    decide(game.state("a"), {})

Every sandbox holds this package, and builds `state` from it. Imports slow each of its forks, so
those that only some functions need are inside them.
"""

from __future__ import annotations

import sys
from math import sqrt

from ._game import Game
from ._pen import Pen
from ._rules import Rules
from ._tick import Fighter, direction, fighter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from os import PathLike
    from typing import Any

    from ._actions import Vector

__all__ = ["Fighter", "Game", "Rules", "draw", "from_state", "read_replay", "rules", "start"]

LAST_SEED = 2**53 - 1

rules = Rules()  # in a sandbox, the match's
draw = Pen()
sys.modules[f"{__name__}.draw"] = draw  # type: ignore[assignment]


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
