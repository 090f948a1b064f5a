"""Implements `botarena.draw`, with which a bot draws shapes on the replay."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Pen:
    """Draws on this tick of the replay, in the arena's units. Outside a match it does nothing.

    `color` is a CSS colour. A shape with non-numeric coordinates is skipped, without a fault.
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
