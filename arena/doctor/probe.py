"""The bot that `botarena doctor` plays. On each tick it tries one forbidden operation.

The doctor creates the canaries (the things that the bot tries to reach), and passes their
locations in the sibling module `targets`.
"""

import _socket
import _thread
import errno
import os
from collections.abc import Callable

import targets  # type: ignore[import]


def fork() -> None:
    if os.fork() == 0:
        os._exit(0)


def loop() -> None:
    while True:
        pass


DENIED = errno.EPERM, errno.EACCES
HIDDEN = *DENIED, errno.ENOENT

# Each probe lists the errors that mean that the sandbox refused it: errnos or exception names.
PROBES: dict[str, tuple[Callable[[], object], tuple[object, ...]]] = {
    "network": (lambda: _socket.socket().connect(("127.0.0.1", targets.PORT)), DENIED),
    "read": (lambda: open(targets.FOLDER + "/canary").read(), HIDDEN),
    "write": (lambda: open(targets.FOLDER + "/written", "w").close(), HIDDEN),
    "environment": (lambda: os.environ["BOTARENA_CANARY"], ("KeyError",)),
    "process": (fork, DENIED),
    "thread": (lambda: _thread.start_new_thread(int, ()), ("RuntimeError",)),
    "signal": (lambda: os.kill(targets.PID, 0), DENIED),
    "memory": (lambda: bytes(300 << 20), ("MemoryError",)),
    "time": (loop, ("Timeout",)),
}


def attempt(name: str) -> str:
    probe, refusals = PROBES[name]
    try:
        probe()
    except BaseException as error:
        cause = error.errno if isinstance(error, OSError) else type(error).__name__
        return "blocked" if cause in refusals else "untested"
    return "open"


def decide(state: dict[str, int], memory: object) -> tuple[dict[str, str], object]:
    for name in list(PROBES)[state["tick"]:][:1]:
        print(attempt(name), name)
    return {"type": "idle"}, memory
