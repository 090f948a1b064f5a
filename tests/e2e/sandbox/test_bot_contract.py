"""The bot contract, from inside real workers."""

import pytest

from harness import deciding, notes, printed

READING = """
import copy, dataclasses, json, pickle, pprint
assert __name__ != "__main__"
"""

STATE_CHECKS = {
    "both ways": "assert state.own_position.x == state['own_position']['x'] == 10.0",
    "types": """
        assert type(state.own_hp) is int and type(state.own_position.y) is float
        assert type(state.tick) is int and state.own_facing == {"dx": 1, "dy": 0}
        assert (state.ranged_cooldown_remaining, state.ranged_uses_remaining) == (0, 5)""",
    "dict": """
        assert isinstance(state, dict) and isinstance(state.own_facing, dict) and len(state) == 9
        assert state.get("nothing", 4) == 4 and "tick" in state and not hasattr(state, "nothing")
        assert dict(state.items()) == {**state} == state | {} == dict(zip(state, state.values()))
        assert list(reversed(state.own_position)) == ["y", "x"]""",
    "json": "assert json.loads(json.dumps(state)) == state",
    "dataclasses": """
        assert dataclasses.asdict(state)["opponent_position"] == {"x": 90, "y": 50}
        later = dataclasses.replace(state, tick=77)
        assert later.tick == 77 != state.tick and later.own_position.x == 10
        assert dataclasses.replace(state.own_position, x=3) == {"x": 3, "y": 50}""",
    "hash": "assert len({state, state.own_position, dataclasses.replace(state.own_position)}) == 2",
    "repr": "assert \"'x': 10.0\" in repr(state) and 'own_hp' in pprint.pformat(state)",
    "pickle": "assert pickle.loads(pickle.dumps(state)).own_position.x == 10",
    "kept": """
        memory[state.tick] = state
        assert [kept.tick for kept in memory.values()] == list(range(state.tick + 1))""",
    "copies": """
        for twin in state.copy(), copy.deepcopy(state), copy.copy(state):
            twin["own_position"]["x"] = 1
            twin.own_position.y = 2
            twin.own_hp -= 1
            assert twin["own_position"] == {"x": 1, "y": 2} and twin["own_hp"] == 99
        assert state.own_position == {"x": 10, "y": 50}""",
}


@pytest.mark.parametrize("check", STATE_CHECKS)
def test_state_supports_what_models_write(arena, check):
    assert notes(arena.play(deciding(STATE_CHECKS[check], READING)), "faults") == []


def test_fractional_hp_is_a_float(arena):
    assert printed(arena.play(deciding("print(state.own_hp)"), starting_hp=2.5)) == "2.5\n" * 3


FAULTS = [
    ("state.tick = 1", "exception", "frozen"),
    ("state['own_position']['x'] = 1", "exception", "frozen"),
    ("state.update(tick=1)", "exception", "frozen"),
    ("del state['tick']", "exception", "frozen"),
    ("1 / 0", "exception", "ZeroDivisionError: division by zero"),
    ("state.my_health", "exception", "did you mean 'own_hp'"),
    ("raise KeyboardInterrupt", "exception", "KeyboardInterrupt"),
    ("raise ValueError('\\udc80\\0\\x1b' * 9999)", "exception", "ValueError"),
    ("return", "invalid", "returned None, not a pair"),
    ("return {'type': 'idle', 'x': 1}", "invalid", "not a pair"),
    ("return {'type': 'idle'}, memory, 3", "invalid", "a tuple of 3"),
    ("return 'idle', memory", "invalid", "not a dict"),
    ("return memory, {'type': 'idle'}", "invalid", "wrong way round"),
    ("return {}, memory", "invalid", 'no "type"'),
    ("return {'type': 'attack'}, memory", "invalid", "unknown action type 'attack'"),
    ("return {'type': ['move']}, memory", "invalid", "type is a list"),
    ("return {'type': 'move', 'dx': 1}, memory", "invalid", "move lacks dy"),
    ("return {'type': 'move', 'dx': '1', 'dy': 0}, memory", "invalid", "dx of move is of type str"),
    ("return {'type': 'move', 'dx': True, 'dy': 0}, memory", "invalid", "of type bool"),
    ("return {'type': 'rotate', 'dx': 0, 'dy': float('nan')}, 0", "invalid", "nan, not a finite"),
    ("return {'type': 'move', 'dx': -1e999, 'dy': 0}, memory", "invalid", "-inf, not a finite"),
    ("return {'type': 'move', 'dx': 10**400, 'dy': 0}, memory", "invalid", "too large"),
    (
        "return {'type': 'move_and_rotate', 'dx': 1, 'dy': 0, 'facing_dx': 1}, memory",
        "invalid",
        "both or neither",
    ),
    ("while True: pass", "late", "more than 100 ms"),
    ("__import__('time').sleep(30)", "late", "more than 100 ms"),
]


@pytest.mark.parametrize("line, cause, words", FAULTS, ids=[fault[0] for fault in FAULTS])
def test_a_fault_is_recorded_and_the_bot_idles_and_plays_on(arena, line, cause, words):
    body = f"if state.tick == 1:\n    {line}\nreturn {{'type': 'defend'}}, memory"
    replay = arena.play(deciding(body))
    (fault,) = notes(replay, "faults")
    assert (fault["tick"], fault["cause"]) == (1, cause) and words in fault["message"]
    placed = cause != "invalid" or words in ("unknown action type 'attack'", "both or neither")
    assert fault["where"] == ("bot.py:3" if placed else "bot.py:1")
    assert [tick["actions"][0]["type"] for tick in replay["ticks"]] == ["defend", "idle", "defend"]


def test_five_faults_in_a_row_forfeit(arena):
    result = arena.play(deciding("1 / 0"), max_ticks=20)["result"]
    assert (result["winner"], result["reason"], result["ticks"]) == ("b", "forfeit", 5)


def test_actions_are_recorded_exactly_with_the_keys_given(arena):
    actions = [
        {"type": "move", "dx": 1e308, "dy": -0.1},
        {"type": "move_and_rotate", "dx": 1, "dy": 2},
        {"type": "move_and_rotate", "dx": 1, "dy": 2, "facing_dx": 0, "facing_dy": 1 / 3},
    ]
    replay = arena.play(deciding(f"return [{actions}[state.tick], memory]"))
    assert [tick["actions"][0] for tick in replay["ticks"]] == actions


def test_an_extra_key_gets_one_warning_and_a_loud_one_on_move_and_rotate(arena):
    body = """
        kind = "move" if state.tick % 2 else "move_and_rotate"
        return {"type": kind, "dx": 1, "dy": 0, "face_x": 1}, memory"""
    replay = arena.play(deciding(body), max_ticks=6)
    assert [note["cause"] for note in notes(replay, "warnings")] == ["facing_key", "extra_key"]
    assert replay["ticks"][-1]["after"][0]["x"] == 16
    text = arena.run("match", "mine", "idle").stdout
    assert "!!! WARNING !!!" in text and "'face_x'" in text and "facing_dx and facing_dy" in text


def test_memory_is_the_object_last_returned_with_a_valid_action(arena):
    body = """
        print(memory, memory is KEPT)
        if state.tick == 0:
            return {"type": "idle"}, KEPT
        KEPT.append(state.tick)
        if state.tick == 1:
            return {"type": "nonsense"}, "lost"
        if state.tick == 2:
            try:
                time.sleep(5)
            except BaseException:
                return {"type": "idle"}, "late"
        return {"type": "idle"}, None"""
    replay = arena.play(deciding(body, "import time\nKEPT = []"), max_ticks=5)
    assert printed(replay) == "{} False\n[] True\n[1] True\n[1, 2] True\nNone False\n"


def test_siblings_import_and_their_faults_name_them(arena):
    files = {"aid.py": "import deep\n", "deep.py": "def f():\n    1 / 0\n", "junk.py": "def ("}
    replay = arena.play(deciding("aid.deep.f()  # junk", "import aid"), files=files)
    fault = notes(replay, "faults")[0]
    assert fault["where"] == "deep.py:2" and 'File "bot.py", line 3' in fault["traceback"]


def test_prints_are_kept_with_their_tick(arena):
    body = "print(state.tick, end=''); print('é', file=sys.stderr); os.write(1, b'raw')"
    replay = arena.play(deciding(body, "import os, sys\nprint('loading')"), max_ticks=200)
    logs = [(log["tick"], log["text"]) for log in notes(replay, "logs")]
    assert logs == [(-1, "loading\n")] + [(tick, f"{tick}é\nraw") for tick in range(200)]


def test_prints_past_64_kib_are_dropped_with_a_note(arena):
    replay = arena.play(deciding("print('x' * 30000)"), max_ticks=5)
    assert len(printed(replay)) == 65536 and notes(replay, "faults") == []
    assert [(w["tick"], w["cause"]) for w in notes(replay, "warnings")] == [(2, "log_full")]


def test_random_and_sets_repeat_by_seed_and_side(arena):
    body = """
        print(random.random(), *{"north", "south", "east", "west", "up", ("down", None)})
        return {"type": "move", "dx": random.uniform(-5, 5), "dy": hash("a") % 5}, memory"""
    source = deciding(body, "import random")
    first, again, other = (arena.play(source, "mine", "--seed", seed) for seed in (5, 5, 6))
    assert first == again
    assert len({printed(first), printed(first, "b"), printed(other)}) == 3


def test_the_whole_standard_library_imports(arena):
    top = """
        import importlib, importlib.util, sys
        for name in sorted(sys.stdlib_module_names - {"antigravity", "this", "_ios_support"}):
            try:
                importlib.import_module(name)
            except ImportError:  # Debian 13 raises a plain one for what it packages apart
                print(name)"""
    missing = set(printed(arena.play(deciding("pass", top), load_ms=60000)).split())
    not_installed = {"_gdbm", "_tkinter", "tkinter", "turtle", "turtledemo", "idlelib"}
    not_installed |= {"distutils", "lib2to3", "ensurepip"}
    other_systems = {"_msi", "msilib", "msvcrt", "nt", "winreg", "winsound", "_winapi"}
    assert missing <= not_installed | other_systems | {"_overlapped", "_scproxy", "_wmi"}
