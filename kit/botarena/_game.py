"""A match at one moment."""

from __future__ import annotations

from ._actions import read_action
from ._hill import resolve_hill
from ._state import state_of
from ._tick import TOLERANCE, resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from ._actions import Action
    from ._hill import Hill
    from ._rules import Rules
    from ._state import Record
    from ._tick import Fighter

    Side = Literal["a", "b"]


class Game:
    """A match at one moment. `step` returns a new Game and leaves this Game unchanged."""

    __slots__ = "rules a b tick hill last_actions winner reason faults_in_a_row".split()

    def __init__(
        self, rules: Rules, a: Fighter, b: Fighter, tick: int = 0, hill: Hill | None = None
    ) -> None:
        self.hill: Hill | None = hill
        self.last_actions: tuple[str, str] = "idle", "idle"
        self.rules = rules
        self.a: Fighter = a
        self.b: Fighter = b
        self.tick: int = tick
        self.winner: Literal["a", "b", "draw"] | None = None
        self.reason: Literal["knockout", "tick_limit", "forfeit"] | None = None
        self.faults_in_a_row = 0, 0

    def step(self, action_a: Action | None, action_b: Action | None) -> Game:
        """Play one tick. An action of None means a fault. A finished Game is returned as it is.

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
        hill = self.hill
        if hill and True not in forfeits:
            hill, a, b = resolve_hill(rules, hill, a, b)
        game = Game(rules, a, b, self.tick + 1, hill)
        game.faults_in_a_row, game.last_actions = faults, (moves[0][0], moves[1][0])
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
        """Return the `state` that this side's `decide` would receive."""
        if side not in ("a", "b"):
            raise ValueError(f'the side is "a" or "b", not {side!r}')
        own, opponent = (self.a, self.b) if side == "a" else (self.b, self.a)
        return state_of(self, own, opponent)

    def __repr__(self) -> str:
        return f"Game(tick={self.tick}, a={self.a}, b={self.b}, winner={self.winner!r})"
