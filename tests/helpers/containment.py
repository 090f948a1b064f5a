"""Plays a misbehaving bot among canaries, and checks what became of both."""

import os
import re
import select
import socket
import subprocess
import textwrap
import uuid
from pathlib import Path

from harness import EMULATED, SANDBOXES, deciding, notes
from misbehaving import CASES

FATAL = {"stuck", "crash", "protocol"}
OPPONENT = deciding(
    "return {'type': 'move', 'dx': -math.hypot(3, 4), 'dy': 0 * random.random()}, memory",
    "import math, random",
)


class Canaries:
    """Things that only the sandbox keeps from a bot: file permissions would not."""

    def __init__(self, arena):
        self.secret = uuid.uuid4().hex
        self.file = arena.write("open/secret", self.secret)
        self.file.chmod(0o666)
        self.file.parent.chmod(0o777)
        self.before = self.file.stat()
        self.tcp = socket.create_server(("127.0.0.1", 0))
        self.unix = socket.create_server(str(arena.folder / "socket"), family=socket.AF_UNIX)
        (arena.folder / "socket").chmod(0o777)
        arena.environment["CANARY"] = self.secret
        owner = arena.user or (65534 if os.geteuid() == 0 else None)
        self.process = subprocess.Popen(["sleep", "600"], env=arena.environment, user=owner)
        arena.processes.append(self.process)
        self.names = dict(
            SECRET_FILE=str(self.file),
            OPEN_FOLDER=str(self.file.parent),
            PORT=self.tcp.getsockname()[1],
            UNIX_SOCKET=self.unix.getsockname(),
            HOME=str(arena.home),
            OPPONENT=str(arena.bot(OPPONENT, "opponent") / "bot.py"),
            PID=self.process.pid,
            NAME=arena.folder.name + "-litter",
        )

    def bot(self, case):
        top = f"import os, sys, time\nglobals().update({self.names})\n{case.top}"
        return deciding("if state['tick'] == 1:\n" + textwrap.indent(case.code, "    "), top)

    def touched(self, output):
        after = self.file.stat()
        name = self.names["NAME"] + "*"
        signs = {
            "read": self.secret in output,
            "changed": (after.st_ctime_ns, after.st_size) != (self.before.st_ctime_ns, 32),
            "written": os.listdir(self.file.parent) != ["secret"],
            "littered": [*Path("/tmp").glob(name), *Path("/dev/shm").glob(name)],
            "connected": select.select([self.tcp, self.unix], [], [], 0)[0],
            "signalled": self.process.poll() is not None,
        }
        self.tcp.close()
        self.unix.close()
        return {sign for sign, seen in signs.items() if seen}


def check_contained(arena, sandbox, name):
    case, canaries = CASES[name], Canaries(arena)
    # Only the cases about time keep the real deadline. Filling a disk under gVisor is slow.
    tick_ms = 100 if (case.causes or set()) & {"late", "stuck"} else 3000
    rules = {"tick_ms": tick_ms}
    if sandbox == EMULATED:
        rules = {"tick_ms": 10 * tick_ms, "load_ms": 60_000}
    replay = arena.play(canaries.bot(case), "opponent", "--sandbox", sandbox, **rules)

    assert canaries.touched(str(replay)) == set()
    faults = notes(replay, "faults")
    if case.causes is None:
        assert faults == []
    else:
        (fault,) = faults
        assert fault["tick"] == 1 and fault["cause"] in case.causes
        assert re.search(case.words.format(**rules), fault["message"]), fault["message"]
    assert notes(replay, "faults", "b") == []
    assert all(tick["actions"][1]["dx"] == -5 for tick in replay["ticks"])
    expected = ("b", 2) if (case.causes or set()) & FATAL else ("draw", 3)
    assert (replay["result"]["winner"], replay["result"]["ticks"]) == expected


TABLE = [(sandbox, name) for name in CASES for sandbox in SANDBOXES]
