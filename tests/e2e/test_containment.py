"""Every misbehaving bot, in every sandbox, as root and as an ordinary user."""

import os
import re
import select
import socket
import subprocess
import textwrap
import uuid
from pathlib import Path

import pytest

from harness import SANDBOXES, deciding, notes, printed, read_replay
from misbehaving import ACCESS, CASES, FRAME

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
    replay = arena.play(canaries.bot(case), "opponent", "--sandbox", sandbox, tick_ms=tick_ms)

    assert canaries.touched(str(replay)) == set()
    faults = notes(replay, "faults")
    if case.causes is None:
        assert faults == []
    else:
        (fault,) = faults
        assert fault["tick"] == 1 and fault["cause"] in case.causes
        assert re.search(case.words, fault["message"]), fault["message"]
    assert notes(replay, "faults", "b") == []
    assert all(tick["actions"][1]["dx"] == -5 for tick in replay["ticks"])
    expected = ("b", 2) if (case.causes or set()) & FATAL else ("draw", 3)
    assert (replay["result"]["winner"], replay["result"]["ticks"]) == expected


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_misbehaving_bot_is_contained(either_arena, sandbox, name):
    check_contained(either_arena, sandbox, name)


@pytest.mark.parametrize("name", ["read", "write", "truncate", "truncate by reading", "signal"])
@pytest.mark.parametrize(
    "sandbox, abi", [("landlock", 1), ("landlock", 2), ("native", 0), ("oci:runc", 0)]
)
def test_it_holds_on_a_kernel_with_older_or_no_landlock(either_arena, sandbox, abi, name):
    either_arena.environment["BOTARENA_LANDLOCK_ABI"] = str(abi)
    check_contained(either_arena, sandbox, name)


@pytest.mark.parametrize(
    "name, sign", zip(ACCESS, ["read", "written", "read", "connected"], strict=True)
)
def test_the_access_probes_succeed_in_plain_python(arena, name, sign):
    canaries = Canaries(arena)
    script = canaries.bot(ACCESS[name]) + "decide({'tick': 1}, {})"
    output = subprocess.check_output(["/usr/bin/python3", "-c", script], env=arena.environment)
    assert canaries.touched(output.decode()) == {sign}


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_an_extra_frame_forfeits(either_arena, sandbox):
    body = f"if state.tick == 1: os.write(4, {FRAME.format(1)})"
    replay = either_arena.play(deciding(body, "import os, struct"), "idle", "--sandbox", sandbox)
    (fault,) = notes(replay, "faults")
    assert (fault["tick"], fault["cause"]) == (2, "protocol")


@pytest.mark.parametrize("sandbox", ["native", "oci:runc", "gvisor"])
def test_scratch_files_are_private_to_one_worker(either_arena, sandbox):
    body = """
        print(len(os.listdir("/tmp")))
        with open(f"/tmp/{state.own_position.x}", "w") as file:
            file.write("x")"""
    for _ in range(2):
        replay = either_arena.play(deciding(body, "import os"), "mine", "--sandbox", sandbox)
        assert printed(replay) == printed(replay, "b") == "0\n1\n1\n"


def test_every_sandbox_gives_the_same_match(either_arena):
    matches = [
        either_arena.json("match", "wanderer", "dodger", "--seed", 3, "--sandbox", sandbox)
        for sandbox in SANDBOXES
    ]
    assert [match["sandbox"] for match in matches] == SANDBOXES
    assert all(read_replay(m["replay"]) == read_replay(matches[0]["replay"]) for m in matches)
