"""The entry points that the worker's C code calls.

This folder is the worker's Python runtime, which loads a bot, checks its answers and reports its
faults. The runtime is not a security boundary: a bot can change any of it, but harms only its own
match by doing so. The runtime imports almost nothing, because each extra module makes workers
slower to start.
"""

from __future__ import annotations

import _signal  # type: ignore[import]
import builtins
import gc
import io
import posix
import sys

import _botarena
from botarena_actions import plain_answer
from botarena_faults import report_fault
from botarena_kit import _state
from botarena_loader import load_bot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["load", "plain_answer", "prepare", "report_fault"]

CHECKS_PORTABLE = 2  # as in workers.h


class Log(io.RawIOBase):
    """The bot's stdout and stderr. Output stops just past LOG_LIMIT, so printing never blocks."""

    room = _botarena.LOG_LIMIT + 1

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.room -= posix.write(2, bytes(data)[: self.room])
        return len(data)

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Do nothing: stdout and stderr share this object, and closing one must not close both."""

    def fileno(self) -> int:
        return 2


def ignore_unhandled_timers() -> None:
    """Ignore timer signals that have no handler, so that every sandbox behaves the same.

    Such a signal normally kills a process, but not process 1 of a pid namespace. A worker is
    process 1 in only some sandboxes.
    """
    timers = _signal.SIGALRM, _signal.SIGVTALRM, _signal.SIGPROF
    set_handler = _signal.signal

    def signal(number: int, handler: object) -> object:
        unhandled = number in timers and handler == _signal.SIG_DFL
        return set_handler(number, _signal.SIG_IGN if unhandled else handler)

    _signal.signal = signal
    for number in timers:
        signal(number, _signal.SIG_DFL)


def prepare() -> None:
    """Do the setup that is the same for every worker. This runs once, in the fork server."""
    log: Any = Log()
    sys.stdout = sys.stderr = io.TextIOWrapper(log, "utf-8", "backslashreplace", write_through=True)
    vars(sys).update(__stdout__=sys.stdout, __stderr__=sys.stderr, argv=["bot.py"])
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    leave = posix._exit  # the sandbox refuses a status of 128 or more: see syscalls.c
    vars(posix)["_exit"] = lambda status: leave(min(status & 255, 127))
    if "os" in sys.modules:
        vars(sys.modules["os"])["_exit"] = posix._exit
    _signal.signal(_botarena.INTERRUPT_SIGNAL, _botarena.on_interrupt)
    _signal.signal(_signal.SIGXFSZ, _signal.SIG_IGN)  # an oversized file then raises OSError
    ignore_unhandled_timers()
    gc.freeze()  # stops a worker's garbage collector from touching, and so copying, shared pages


def load(
    files: list[bytes],
    bytecode: bytes | None,
    wants_bytecode: int,
    seed: int,
    checks: int,
    revision: int,
) -> tuple[Any, dict[str, Any]]:
    """Load the bot. Return its `decide`, and a dict of the classes to build its states from."""
    decide = load_bot(files, bytecode, bool(wants_bytecode), seed)
    classes = _state.CLASSES_BY_REVISION[revision - 1]
    if not checks:
        return decide, classes
    from botarena_checks import watchful_classes

    classes = watchful_classes(classes)
    if checks != CHECKS_PORTABLE:
        return decide, classes
    from botarena_portable import portable_decide

    return portable_decide(decide, tuple(classes.values())), classes
