"""Loads a bot and plays its ticks on request from interpreter.js, as play.c does on Linux."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from time import perf_counter
from typing import Any

import botarena_native as native

# Pyodide's standard library is not precompiled, so importing these during a match would be slow.
PRELOADED = """botarena_files botarena_checks botarena_syntax bisect collections copy dataclasses
enum functools heapq itertools math random typing"""
BRIDGE = "js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core"

# The kit's steps per second, in Python and in C, on a modest server.
SERVER_STEPS, SERVER_STEPS_IN_C = 170_000, 1_700_000
REFUNDED_SHARE = 1 - SERVER_STEPS / SERVER_STEPS_IN_C

runtime: Any
read_state: Callable[[str, int], Any]
decide: Any
memory: object
# The memory that the bot last returned. It replaces `memory` if the host accepts that answer.
offered: list[object] = []


def excuse_compiling() -> None:
    """Stop the bot's clock while library modules compile, since a server has them precompiled."""
    importer: Any = sys.modules["zipimport"]
    compile_source = importer._compile_source

    def off_the_clock(*arguments: object) -> object:
        os.write(native.CLOCK, b"stop")
        try:
            return compile_source(*arguments)
        finally:
            os.write(native.CLOCK, b"start")

    importer._compile_source = off_the_clock


def excuse_stepping() -> None:
    """Refund most of the bot's time in Game.step, which is Python here but fast C on a server."""
    game_class = sys.modules["botarena_kit"].Game
    step, owed_ms = game_class.step, 0.0

    @wraps(step)
    def timed(game: object, action_a: object, action_b: object) -> object:
        nonlocal owed_ms
        began = perf_counter()
        after = step(game, action_a, action_b)
        owed_ms += (perf_counter() - began) * 1000 * REFUNDED_SHARE
        while owed_ms >= 1:
            owed_ms -= 1
            os.write(native.CLOCK, b"refund")
        return after

    game_class.step = timed


def prepare(constants: str) -> int:
    """Do the setup that all workers share. Return a pointer to the function `answer`."""
    global runtime
    vars(native).update(json.loads(constants))
    sys.modules["_botarena"] = native
    runtime = import_module("botarena_runtime")
    for name in PRELOADED.split():
        import_module(name)
    # Make `import js` fail as it does on a server. This is not a security measure: filter.js and
    # the browser's outer sandbox confine the bot.
    sys.meta_path[:] = [finder for finder in sys.meta_path if "pyodide" not in finder.__module__]
    for name in [*sys.modules, *BRIDGE]:
        if name.partition(".")[0] in BRIDGE:
            sys.modules[name] = None  # type: ignore[assignment]
    sys.path[:] = [path for path in sys.path if path.startswith("/lib/")]
    os.environ.clear()
    # Pyodide wraps `sleep` in a function that calls JavaScript, which filter.js refuses.
    vars(time)["sleep"] = vars(time.sleep)["__wrapped__"]
    excuse_compiling()
    runtime.prepare()
    excuse_stepping()
    return id(answer)


def measure(request: None) -> None:
    """Print how many times slower than a server this device is."""
    game = sys.modules["botarena_kit"].start(7)
    strafe = {"type": "move_and_rotate", "dx": 9.0, "dy": 2.0, "facing_dx": -1.0, "facing_dy": 0.5}

    def time_a_step() -> float:
        steps, began = 0, perf_counter()
        while perf_counter() - began < 0.015:
            game.step(strafe, strafe)
            steps += 1
        return (perf_counter() - began) / steps

    print(SERVER_STEPS * min(time_a_step() for _ in range(6)))  # the fastest is least noisy


def load(request: tuple[dict[str, Any], list[tuple[str, str]], str]) -> None:
    """Load the bot. The files' contents and the bytecode are hex-encoded."""
    global decide, memory, read_state
    terms, files, bytecode = request
    native.rules.update(terms.pop("rules"))
    packed = [f"{name}\0".encode() + bytes.fromhex(content) for name, content in files]
    decide, classes = runtime.load(packed, bytes.fromhex(bytecode), not bytecode, **terms)

    def build(fields: dict[str, Any]) -> object:
        record = dict.__new__(classes[fields.pop("")])
        dict.update(record, fields)  # type: ignore[arg-type]
        return record

    memory, read_state = {}, json.JSONDecoder(object_hook=build).raw_decode
    native.send("loaded")


def play(request: tuple[bool, Any]) -> None:
    global memory
    accepted, state = request
    native.tick, native.marks = dict.__getitem__(state, "tick"), 0
    memory = offered[0] if accepted and offered else memory
    offered.clear()
    action, returned = runtime.plain_answer(decide(state, memory))
    offered.append(returned)
    kind, get = native.ACTION_NAMES.index(action["type"]), action.get
    numbers = get("dx", 0), get("dy", 0), get("facing_dx", 0), get("facing_dy", 0)
    native.interruptible = False
    native.send("action", native.ACTION.pack(native.tick, kind, "facing_dx" in action, *numbers))


def report(error: BaseException) -> None:
    try:
        runtime.report_fault(error)
    except (MemoryError, RecursionError):  # describing a fault needs memory and stack too
        native.send_note("exception", b"\0an exception that could not be described\0\0")


def answer(request: str) -> None:
    """Handle one request, which is a key of STEPS, a space, and that step's argument as JSON."""
    word, _, text = request.partition(" ")
    try:
        try:
            given = (read_state(text, 0)[0]) if word == "play" else json.loads(text)
            native.interruptible = True
            STEPS[word](given)
        finally:
            native.interruptible = False
    except BaseException as error:
        report(error)


STEPS: dict[str, Callable[[Any], None]] = {"measure": measure, "load": load, "play": play}
