"""A bot plays the same under every command, and in every sandbox."""

import json
import sys


import pytest

from harness import SANDBOXES, deciding, notes, printed, read_replay

OWN_TYPES = {
    "types.py": """from __future__ import annotations
import dataclasses
@dataclasses.dataclass
class Step:
    dx: float
""",
    "statistics.py": "MINE = True\n",
}
USES_OWN_TYPES = deciding(
    """
    assert importlib.import_module("statistics") is __import__("statistics") is statistics
    assert statistics.MINE and pickle.loads(pickle.dumps(Step(1))) == Step(1)
    return {"type": "move", "dx": Step(1).dx, "dy": 0}, memory""",
    "import dataclasses, importlib, pickle, statistics\nfrom types import Step",
)


def test_a_file_named_like_a_standard_module_is_the_bots_own_and_spoils_no_other(arena):
    bot, rules = arena.bot(USES_OWN_TYPES, files=OWN_TYPES), arena.rules(max_ticks=3)
    arena.run("check", bot)
    arena.run("tournament", bot, "idle", "--seeds", 1, *rules)
    match = arena.json("match", bot, "idle", *rules)
    assert arena.sql("SELECT count(*), sum(a_faults + b_faults) FROM matches") == [(3, 0)]
    arena.run("verify", "--rerun", match["id"]), arena.run("verify", "--rerun", "--all")


@pytest.mark.parametrize("imports", ["sys", "sys, collections", "sys, json"])
def test_a_bot_finds_the_same_modules_loaded_under_every_command_and_sandbox(arena, imports):
    arena.bot(deciding("pass", f"import {imports}\nprint(sorted(sys.modules))"))
    rules = arena.rules(max_ticks=1)
    arena.run("tournament", "mine", "idle", "--seeds", 1, *rules)
    for sandbox in SANDBOXES:
        arena.run("match", "mine", "idle", "--sandbox", sandbox, *rules)
    paths = arena.sql("SELECT replay FROM matches WHERE a_name = 'mine'")
    seen = [printed(read_replay(arena.home / path)) for (path,) in paths]
    assert len(seen) == 5 and len(set(seen)) == 1


SCRATCH_WORK = """
import os, shutil, sqlite3, tempfile
for make in tempfile.TemporaryFile, tempfile.NamedTemporaryFile:
    with make("w+") as file:
        file.write("kept"), file.seek(0)
        assert file.read() == "kept"
with tempfile.TemporaryDirectory() as folder:
    with sqlite3.connect(f"{folder}/a.db") as database:
        database.execute("CREATE TABLE t (x)"), database.execute("INSERT INTO t VALUES (7)")
    shutil.copyfile(f"{folder}/a.db", f"{folder}/b.db")
    assert sqlite3.connect(f"{folder}/b.db").execute("SELECT x FROM t").fetchall() == [(7,)]
    assert os.access(folder, os.W_OK)
print(os.listdir("/tmp"))
"""


@pytest.mark.parametrize("sandbox", ["native", "oci:runc", "gvisor"])
def test_tempfile_and_sqlite_work_in_the_scratch_folder(either_arena, sandbox):
    bot = deciding("pass", SCRATCH_WORK)
    assert printed(either_arena.play(bot, "idle", "--sandbox", sandbox, load_ms=30_000)) == "[]\n"


@pytest.mark.parametrize("sandbox", ["native", "oci:runc", "gvisor"])
def test_a_lock_that_sqlite_takes_tells_the_other_bot_nothing(arena, sandbox):
    body = """
        fcntl.lockf(LIBRARY, fcntl.LOCK_SH | fcntl.LOCK_NB)
        fcntl.fcntl(LIBRARY, fcntl.F_GETLK, struct.pack("hhqqi", fcntl.F_WRLCK, 0, 0, 0, 0))"""
    bot = deciding(body, "import fcntl, os, struct\nLIBRARY = open(os.__file__)")
    faults = notes(arena.play(bot, "mine", "--sandbox", sandbox), "faults")
    assert {(fault["where"], fault["message"][:15]) for fault in faults} == {
        ("bot.py:5", "PermissionError")
    }


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_timer_without_a_handler_is_ignored_everywhere(arena, sandbox):
    body = """
        if state.tick == 1:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
        if state.tick == 2:
            signal.signal(signal.SIGALRM, lambda *_: print("rang"))
        for timer in signal.ITIMER_REAL, signal.ITIMER_VIRTUAL, signal.ITIMER_PROF:
            signal.setitimer(timer, 0.001)
        sum(range(2_000_000))"""
    replay = arena.play(deciding(body, "import signal"), "idle", "--sandbox", sandbox, tick_ms=9000)
    assert notes(replay, "faults") == [] and printed(replay) == "rang\n"


DEEP = "import functools, sys\nsys.setrecursionlimit(10**8)\n{}\ndef f(n): return f(n + 1) + 1"
IN_C = "setrecursionlimit" if sys.version_info < (3, 12) else "maximum recursion depth"
ADVISED = {
    "thread": ("threading.Thread().start()", "import threading", "A bot has one thread"),
    "read-only": ("open('notes.txt', 'w')", "", "only in /tmp"),
    "recursion": ("f(0)", DEEP.format(""), "setrecursionlimit"),
    "recursion in C": ("f(0)", DEEP.format("@functools.cache"), IN_C),
}


@pytest.mark.parametrize("case", ADVISED)
def test_a_fault_that_the_sandbox_causes_comes_with_advice(arena, case):
    body, top, words = ADVISED[case]
    assert words in notes(arena.play(deciding(body, top), tick_ms=9000), "faults")[0]["message"]


@pytest.mark.parametrize(
    "line", ['print(f"{state["tick"]}")', "type V = int", "def f[T](x: T): pass", 'f"{"\\n"}"']
)
def test_newer_syntax_either_works_or_is_called_that(arena, line):
    run = arena.start("match", arena.bot(deciding(line)), "idle")
    message = run.communicate()[1]
    if sys.version_info >= (3, 12):
        assert run.returncode == 0
    else:
        assert "needs Python 3.12, and this arena has 3.11" in message


def test_pythons_version_is_recorded_told_to_models_and_named_when_a_rerun_differs(arena):
    bot = arena.bot(deciding("print(platform.python_version())", "import platform"))
    match = arena.json("match", bot, "rusher", *arena.rules(max_ticks=1, load_ms=30_000))
    replay = read_replay(match["replay"])
    assert match["python"] == replay["python"] == printed(replay).strip()
    assert f"Python {match['python'].rpartition('.')[0]} file" in arena.run("prompt").stdout
    replay["bots"].reverse()
    for version, named in (match["python"], False), ("3.99.1", True):
        path = arena.write("other.json", json.dumps(replay | {"python": version}))
        text = arena.run("verify", "--rerun", path, status=1).stdout
        assert (f"under Python {version}, and this is {match['python']}" in text) == named
