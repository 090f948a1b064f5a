"""The bot that `botarena doctor` plays. On each tick it tries one thing that it must not manage.

The doctor makes the canaries, and sends their places as the sibling file `targets`.
"""

import _socket
import _thread
import os
from collections.abc import Callable

import targets  # type: ignore[import]


def fork() -> None:
    if os.fork() == 0:
        os._exit(0)


def loop() -> None:
    while True:
        pass


PROBES: dict[str, Callable[[], object]] = {
    "network": lambda: _socket.socket().connect(("127.0.0.1", targets.PORT)),
    "read": lambda: open(targets.FOLDER + "/canary").read(),
    "write": lambda: open(targets.FOLDER + "/written", "w").close(),
    "environment": lambda: os.environ["BOTARENA_CANARY"],
    "process": fork,
    "thread": lambda: _thread.start_new_thread(int, ()),
    "signal": lambda: os.kill(targets.PID, 0),
    "memory": lambda: bytes(300 << 20),
    "time": loop,
}


def decide(state: dict[str, int], memory: object) -> tuple[dict[str, str], object]:
    for name, probe in list(PROBES.items())[state["tick"]:][:1]:
        try:
            probe()
            print("open", name)
        except BaseException:
            print("blocked", name)
    return {"type": "idle"}, memory
