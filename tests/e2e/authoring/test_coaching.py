"""prompt, init, check, practice and compare."""

import re
import shlex

import pytest

from gitserver import commit, git
from harness import EXAMPLES, IDLE, deciding, sampled
from ladders import example_files


def findings(arena, source, *flags, status=1, files=()):
    report = arena.json("check", arena.bot(source, files=files), *flags, status=status)
    return [
        f"{f['where'].rpartition('/')[2]} {f['level']} {f['cause']}: {f['message']}"
        for f in report["findings"]
    ]


def assert_found(found, start, words):
    assert any(line.startswith(start) and words in line for line in found), found


def test_the_prompt_is_short_takes_its_numbers_from_the_rules_and_its_bot_works(arena):
    standard = arena.run("prompt").stdout
    assert len(standard.split()) < 1500 and "{{" not in standard and "every 11 ticks" in standard
    custom = arena.run("prompt", *arena.rules(ranged_range=41.5, ranged_cooldown=2, bot_radius=0))
    assert all(words in custom.stdout for words in ("41.5 away", "every 3 ticks", "do not collide"))
    assert findings(arena, re.search("```python\n(.*?)```", standard, re.S)[1], status=0) == []


def test_init_makes_a_portable_bot_ready_to_submit_and_overwrites_nothing(arena):
    arena.write("my: bot/AGENTS.md", "mine")
    report = arena.json("init", "my: bot")
    created = ["bot.py", "bot.yaml", "__builtins__.pyi", "tests/test_bot.py"]
    assert report == {"created": created, "kept": ["AGENTS.md"]}
    assert (arena.folder / "my: bot/AGENTS.md").read_text() == "mine"
    assert arena.json("check", "my: bot", "--portable")["findings"] == []
    assert git(arena.folder / "my: bot", "branch", "--show-current") == "main"
    commit(arena.folder / "my: bot", {})
    assert arena.json("submit", "my: bot")["bots"][0]["name"] == "my: bot"
    arena.run("init", "other")
    guide = (arena.folder / "other/AGENTS.md").read_text()
    assert "botarena check ." in guide and arena.run("prompt").stdout in guide


def test_init_with_rules_makes_a_bot_and_a_guide_for_those_rules(arena):
    arena.run("init", "mine", *arena.rules(melee_range=3, bot_radius=1, ranged_range=10))
    command = re.search("`botarena (practice .*?)`", (arena.folder / "mine/AGENTS.md").read_text())
    report = arena.json(*command[1].split(), "--against", "idle", cwd=arena.folder / "mine")
    assert (report["rules"], report["wins"], report["why"]) == ("custom", 6, [])


ERRORS = [
    ("state.get('enemies', [])", "bot.py:2 error unknown_field", "mean 'opponent_position'"),
    ("state.get('opponent_' + 'action')", "bot.py:2 error unknown_field", "'opponent_action'"),
    ("getattr(state, 'ammo', 0)", "bot.py:2 error unknown_field", "'ranged_uses_remaining'?"),
    ("'enemy_hp' in state", "bot.py:2 error unknown_field", "did you mean 'opponent_hp'"),
    ("state.own_facing.get('x', 1)", "bot.py:2 error unknown_field", "did you mean 'dx'"),
    ("try: state.own_position['z']\nexcept KeyError: pass", "bot.py:2 error unknown", "'z'"),
    ("if state.tick < 0:\n state['walls']", "bot.py:3 error unknown_field", "'walls'"),
    ("'foes' in state.keys()", "bot.py:2 error unknown_field", "'foes'"),
    ("state.copy().get('last' + '_action')", "bot.py:2 error unknown_field", "'last_action'"),
    ("__import__('copy').deepcopy(state).own_facing.get('x')", "bot.py:2 error unknown", "'dx'"),
    ("return {'type': 'attack'}, memory", "bot.py:2 error invalid", "did you mean 'attack_"),
    ("return dict(type='attack'), memory", "bot.py:1 error invalid", "did you mean 'attack_"),
    ("return {'type': 'move', 'angle': 1}, memory", "bot.py:2 error invalid", "it has type, angle"),
    (
        "return {'type': 'move_and_rotate', 'dx': 1, 'dy': 0, 'angle': 1}, memory",
        "bot.py:2 error facing_key",
        "facing_dx and facing_dy",
    ),
    ("State", "bot.py:2 error exception", "write them in quotes"),
    ("1 / (state.tick - 450)", "bot.py:2 error exception", "ZeroDivisionError"),
    ("1 / (state.own_hp > 20)", "bot.py:2 error exception", "ZeroDivisionError"),
    ("if", "bot.py:2 error load", "SyntaxError"),
]


@pytest.mark.parametrize("body, start, words", ERRORS, ids=[error[0] for error in ERRORS])
def test_check_names_an_error_with_its_line(arena, body, start, words):
    assert_found(findings(arena, deciding(body)), start, words)


@pytest.mark.parametrize("read", ["state['foe']", "state.foe"])
def test_an_unknown_field_that_raises_is_one_finding(arena, read):
    (found,) = findings(arena, deciding(read))
    assert found.startswith("bot.py:2 error") and "state has no field 'foe'" in found


def test_check_reads_a_helper_that_no_tick_reaches(arena):
    top = "def dodge(speed, s):\n    return s.get('opponent_action')"
    found = findings(arena, deciding("if state.tick < 0: dodge(5, state)", top))
    assert_found(found, "bot.py:2 error unknown_field", "'opponent_action'")


def test_check_says_when_a_slow_bot_cut_it_short(arena):
    bot = arena.bot(deciding("time.sleep(0.02)", "import time"))
    assert "only the first ticks" in arena.run("check", bot).stdout
    assert "only the first ticks" not in arena.run("check", "idle").stdout


WARNINGS = [
    ("return {'type': 'move', 'dx': 1, 'dy': 0, 'angle': 1}, 0", "bot.py:3 warning extra", "angle"),
    ("time.sleep(0.07 * (state.tick == 1))", "bot.py:2 warning slow", "near the deadline"),
    ("return {'type': 'move', 'dx': time.time(), 'dy': 0}, 0", "bot.py:3 warning unrep", "clock"),
]


@pytest.mark.parametrize("body, start, words", WARNINGS, ids=[row[1] for row in WARNINGS])
def test_check_warns_and_passes(arena, body, start, words):
    assert_found(findings(arena, deciding(body, "import time"), status=0), start, words)


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_get_no_false_alarm(arena, name):
    assert arena.json("check", name)["findings"] == []


def test_copies_and_libraries_get_no_false_alarm(arena):
    body = """
        json.dumps(dataclasses.asdict(state)), pprint.pformat(state), copy.deepcopy(state)
        state = state.copy()
        state["plan"] = state.get("plan", random.random())
        state.update(depth=state.get("depth", 0))
        state.score = getattr(state, "score", 0)"""
    top = "import copy, dataclasses, json, pprint, random"
    assert findings(arena, deciding(body, top), status=0) == []


def test_a_helper_that_also_takes_the_bots_own_data_gets_no_false_alarm(arena):
    top = "def worth(s):\n    return s['own_hp'] if isinstance(s, dict) else s.hp"
    top += "\ndef bonus(s):\n    return s['bonus'] if 'bonus' in s.copy() else 0"
    body = "worth(state), bonus(state), bonus({**state, 'bonus': 1})"
    assert findings(arena, deciding(body, top), status=0) == []


NOT_PORTABLE = [
    ("import os.path", "importing os.path"),
    ("from math import *", "wildcard"),
    ("x = getattr", "the name getattr"),
    ("x = ().__class__", "dunder attribute __class__"),
    ("x = '{}'.format(1)", ".format"),
]


@pytest.mark.parametrize("line, words", NOT_PORTABLE)
def test_portable_lints_the_source(arena, line, words):
    assert findings(arena, f"\n{line}\n{IDLE}", status=0) == []
    assert_found(findings(arena, f"\n{line}\n{IDLE}", "--portable"), "bot.py:2 error not_p", words)


def test_portable_watches_files_memory_attributes_and_facing(arena):
    body = """
        memory["seen"] = {state.tick}
        bytes(70 << 20 if state.tick == 2 else 0)
        return {"type": "move_and_rotate", "dx": 1, "dy": 1, "facing_dx": 1, "facing_dy": 0}, memory
        """
    found = findings(arena, deciding(body), "--portable", files={"aid.py": ""})
    assert_found(found, "aid.py:1 error", "one file")
    assert_found(found, "bot.py:1 error", "memory that JSON can hold")
    assert_found(found, "bot.py:3 error", "MemoryError")
    assert_found(found, "bot.py:2 warning", "attributes")
    assert_found(found, "bot.py:1 warning", "facing_dx")


HABITS = {
    "aim": "return {'type': 'rotate', 'dx': 0, 'dy': 1} if not state.tick else MELEE, 0",
    "range": "return {'type': 'attack_ranged'}, 0",
    "cooldown": "return {'type': 'attack_ranged'}, 0",
    "defend_facing": "return {'type': 'defend'}, 0",
    "defend": "return {'type': 'defend'}, 0",
    "spin": "return {'type': 'rotate', 'dx': -state.own_facing.dy, 'dy': state.own_facing.dx}, 0",
    "spin while strafing": """return {'type': 'move_and_rotate', 'dx': 0, 'dy': 0,
        'facing_dx': -state.own_facing.dy, 'facing_dy': state.own_facing.dx}, 0""",
    "wall": "return {'type': 'move', 'dx': -5, 'dy': 0}, 0",
    "unfired": "pass",
    "stalemate": "pass",
}


@pytest.mark.parametrize("cause", HABITS)
def test_practice_names_a_bad_habit(arena, cause):
    bot = arena.bot(deciding(HABITS[cause], "MELEE = {'type': 'attack_melee'}"))
    report = arena.json("practice", bot, "--against", "rusher", "--against", "idle", "--seeds", 1)
    assert cause.split()[0] in [reason["cause"] for reason in report["why"]]


def test_practice_counts_exactly_and_names_an_empty_gun(arena):
    bot = arena.bot(deciding("return {'type': 'attack_ranged'}, memory"))
    rules = arena.rules(arena_size=30, max_ticks=50)
    report = arena.json("practice", bot, "--against", "idle", "--seeds", 1, *rules)
    assert (report["wins"], report["hp_margin"], report["replay_command"]) == (2, 75, None)
    assert report["why"] == []  # it won, and lost no HP by them
    rules = arena.rules(arena_size=30, max_ticks=50, ranged_damage=0)
    why = arena.json("practice", bot, "--against", "idle", "--seeds", 1, *rules)["why"]
    counts = {"cooldown": 80, "no_ammunition": 10, "stalemate": 2}
    assert {reason["cause"]: reason["count"] for reason in why} == counts


@pytest.mark.parametrize("name", sampled(["turtle", "rusher", "sniper", "dodger"], 2))
def test_practice_does_not_call_aiming_spinning(arena, name):
    assert "spin" not in [reason["cause"] for reason in arena.json("practice", name)["why"]]


def test_practice_keeps_nothing_and_its_command_plays_the_loss_again(arena):
    arena.bot(deciding("1 / state.tick"), "my bot")
    for name in EXAMPLES:  # folders that would stand in for the examples
        arena.bot(IDLE, name)
    report = arena.json("practice", "my bot", "--seed", 4, *arena.rules(max_ticks=60))
    assert not arena.home.exists() and len(report["opponents"]) == len(EXAMPLES)
    assert report["problems"][0]["count"] == 6 * len(EXAMPLES)
    match = arena.json(*shlex.split(report["replay_command"])[1:])
    assert [bot["hp"] for bot in match["bots"] if bot["name"] == "my bot"] == [0]


def test_the_report_is_markdown_with_the_story_of_the_worst_game(arena):
    text = arena.run("practice", "idle", "--against", "rusher", "--report").stdout
    assert "| rusher | 0 | 0 | 6 | -100.0 |" in text and "swing hits for 10 ×10" in text
    arena.run("practice", "idle", "--against", "rusher", "--report", "out.md")
    assert (arena.folder / "out.md").read_text() == text
    assert "bot.py:1: SyntaxError" in arena.error("practice", arena.bot("if"))


def test_compare_tells_better_worse_and_unclear_across_revisions(arena):
    commit(arena.folder / "repository", {"bots/bot.py": IDLE})
    folder = arena.folder / "repository/bots"
    flags = "--against", "sniper", "--against", "idle", "--against", "turtle"
    same = arena.json("compare", ".@HEAD", ".", *flags, cwd=folder)
    assert same["verdict"] == "unclear" and same["score"]["low"] < 0 < same["score"]["high"]
    (folder / "bot.py").write_text(example_files("kiter")["bot.py"])
    assert "NEW is better" in arena.run("compare", ".@HEAD", ".", *flags, cwd=folder).stdout
    assert arena.json("compare", ".", ".@main", *flags, cwd=folder)["verdict"] == "worse"
    assert "no revision 'nope'" in arena.error("compare", ".@nope", ".", cwd=folder)
    assert not arena.home.exists()
