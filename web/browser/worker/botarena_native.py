"""The module `_botarena` for Pyodide. It writes the frames of sandbox/wire/frames.h."""

from __future__ import annotations

import posix
from math import fabs
from struct import Struct
from types import FrameType

CLOCK, ANSWERS, BYTECODE = 3, 4, 5  # file descriptors, the same as in filter.js
HEADER, NOTE = Struct("<II"), Struct("<iI")
ACTION, MARK = Struct("<iHH4d"), Struct("<iii4x4d24s64s")
TICK_LOAD = -1
INTERRUPT_SIGNAL = 10

# botarena_browser.prepare sets these from the core's constants.
ACTION_NAMES: list[str]
CAUSE_NAMES: list[str]
SHAPE_NAMES: list[str]
FRAMES: dict[str, int]
MOST_MARKS_A_TICK: int
LARGEST_MARK: float

rules: dict[str, float] = {}
tick, marks, interruptible = TICK_LOAD, 0, False


class Timeout(BaseException):
    """Not an Exception, so that a bot's `except Exception` does not swallow it."""


def send(frame: str, payload: bytes = b"") -> None:
    posix.write(ANSWERS, HEADER.pack(FRAMES[frame], len(payload)) + payload)


def match_rules() -> dict[str, float]:
    return rules


def send_note(cause: str, strings: bytes) -> None:
    frame = "fault" if cause in ("exception", "invalid") else "warning"
    send(frame, NOTE.pack(tick, CAUSE_NAMES.index(cause)) + strings)


def send_mark(shape: str, colour: str, text: str, *numbers: float) -> None:
    """Send a mark. Stop at one over the tick's limit, so the host sees that it was exceeded."""
    global marks
    drawable = all([fabs(number) <= LARGEST_MARK for number in numbers])
    if interruptible and tick != TICK_LOAD and marks <= MOST_MARKS_A_TICK and drawable:
        words = colour.encode()[:23], text.encode()[:63]
        send("mark", MARK.pack(tick, 0, SHAPE_NAMES.index(shape), *(*numbers, 0, 0)[:4], *words))
        marks += 1


def send_bytecode(bytecode: bytes) -> None:
    posix.write(BYTECODE, bytecode)


def on_interrupt(number: int, frame: FrameType | None) -> None:
    if interruptible:
        raise Timeout("out of time")
