"""Bots and rules as people really save them."""

import os

import pytest

from gitserver import commit
from harness import IDLE

BAD_BOTS = {
    "syntax": ({"bot.py": "x = 1\ndef decide(state memory):\n"}, "mine/bot.py:2: SyntaxError"),
    "no decide": ({"bot.py": "def act(s, m): pass\n"}, "no function named decide"),
    "empty": ({"bot.py": ""}, "no function named decide"),
    "in a class": ({"bot.py": "class B:\n def decide(s, a, b): pass\n"}, "in class B"),
    "signature": ({"bot.py": "\ndef decide(state): pass\n"}, "bot.py:2: decide(state) has the"),
    "async": ({"bot.py": "async " + IDLE}, "must not be async"),
    "package": ({"bot.py": "import math\nimport numpy\n"}, "bot.py:2: ModuleNotFoundError"),
    "sibling": ({"bot.py": "import aid\n", "aid.py": "\n\nif\n"}, "mine/aid.py:3: SyntaxError"),
    "slow": ({"bot.py": "x = 1\nwhile True: pass\n"}, "bot.py:2: importing the bot took more"),
    "exit": ({"bot.py": "import os\nos._exit(7)\n"}, "exited with status 7"),
    "fence": ({"bot.py": f"Here it is:\n```python\n{IDLE}```\n"}, "bot.py:2: the code is still"),
    "quoted fence": ({"bot.py": '"""\n```\n"""\nif'}, "bot.py:4: SyntaxError"),
    "curly quotes": ({"bot.py": IDLE.replace('"idle"', "“idle”")}, "typographic"),
    "no-break space": ({"bot.py": IDLE.replace("    ", "\xa0" * 4)}, "typographic"),
    "utf-16": ({"bot.py": IDLE.encode("utf-16")}, "UTF-16"),
    "latin-1": ({"bot.py": f"x = 'é'\n{IDLE}".encode("latin-1")}, "Save the file as UTF-8"),
    "capital": ({"Bot.py": IDLE}, "It has Bot.py"),
    "capitals": ({"BOT.PY": IDLE}, "It has BOT.PY, and letter case matters"),
    "main": ({"main.py": IDLE, "aid.py": ""}, "It has main.py: rename it to bot.py"),
    "notepad": ({"bot.py.txt": IDLE}, "It has bot.py.txt: rename it"),
    "download": ({"bot (1).py": IDLE}, "It has bot (1).py: rename it"),
    "nested": ({"src/bot.py": IDLE}, "in a subfolder, as src/bot.py"),
    "none": ({"README": ""}, "has no bot.py"),
    "too many": ({f"f{i}.py": "" for i in range(65)} | {"bot.py": IDLE}, "limit of 64"),
    "too large": ({"bot.py": IDLE + "#" * 2**20}, "limit of 1 MiB"),
    "yaml": ({"bot.py": IDLE, "bot.yaml": "name: a\nprompt: go: fast\n"}, "bot.yaml:2: this is"),
    "yaml twice": ({"bot.py": IDLE, "bot.yaml": "name: a\nname: b\n"}, "bot.yaml:2: 'name' is"),
    "yaml fence": ({"bot.py": IDLE, "bot.yaml": "```yaml\nname: a\n```\n"}, "Markdown fence"),
    "yaml space": ({"bot.py": IDLE, "bot.yaml": "name:\xa0a\nllm: b\n"}, "1: a no-break space"),
    "yaml unindented": (
        {"bot.py": IDLE, "bot.yaml": "name: a\nllm: b\nprompt: go\nand fast\n\n"},
        "bot.yaml:4: this line is neither `key: value` nor indented",
    ),
    "yaml unindented block": (
        {"bot.py": IDLE, "bot.yaml": "prompt: |\n  go\nand fast\nname: a\n"},
        "bot.yaml:3: this line is neither",
    ),
    "yaml open quote": ({"bot.py": IDLE, "bot.yaml": 'llm: b\nname: "a\n\n'}, "bot.yaml:2: this"),
    "yaml lost alias": ({"bot.py": IDLE, "bot.yaml": "name: *star\n"}, "put quotes around it"),
    "yaml deep": ({"bot.py": IDLE, "bot.yaml": "x: " + "[" * 99999}, "nests deeper"),
}


@pytest.mark.parametrize("case", BAD_BOTS)
def test_a_bad_bot_is_explained_and_nothing_is_recorded(arena, case):
    files, words = BAD_BOTS[case]
    for name, content in files.items():
        arena.write(f"mine/{name}", content)
    assert words in arena.error("match", "idle", "mine", *arena.rules(load_ms=500))
    assert arena.json("matches")["total"] == 0 and not list(arena.home.rglob("*.gz"))


def test_a_table_too_large_to_compile_is_told_how_to_fit(arena):
    table = "(1,2)," * 174_000
    rules = arena.rules(load_ms=60_000)
    assert "json.loads" in arena.error("match", arena.bot(f"T = [{table}]\n{IDLE}"), "idle", *rules)
    arena.run("match", arena.bot(f"T = '[{table}]'\n{IDLE}"), "idle", *rules)


def test_a_single_file_is_named_in_its_errors(arena):
    assert "gone.py: No such file" in arena.error("match", "gone.py", "idle")
    arena.write("my bot.py", "\n1 +")
    assert "my bot.py:2: SyntaxError" in arena.error("match", "my bot.py", "idle")


GOOD_BOTS = {
    "mark": ({"bot.py": "\ufeff" + IDLE, "bot.yaml": "\ufeffname: a\nllm: b\n"}, "a", "b"),
    "crlf": ({"bot.py": IDLE.replace("\n", "\r\n"), "bot.yaml": "name: a\r\nllm: b\r\n"}, "a", "b"),
    "tabs": ({"bot.py": IDLE.replace("    ", "\t"), "bot.yaml": "name:\ta"}, "a", ""),
    "coding": ({"bot.py": f"# coding: latin-1\nx = 'é'\n{IDLE}".encode("latin-1")}, "my böt", ""),
    "emoji": ({"bot.py": IDLE, "bot.yml": "name: \"Zoë: 🤖\"\nllm: 'x'"}, "Zoë: 🤖", "x"),
    "numbers": ({"bot.py": IDLE, "bot.yaml": "name: 007\nllm: 4.10\nx: {y: [1]}"}, "007", "4.10"),
    "alias": ({"bot.py": IDLE, "bot.yaml": "x: [&m b]\nname: &n a\nllm: *m\nprompt: *n"}, "a", "b"),
    "blank": ({"bot.py": IDLE, "bot.yaml": "# nothing\n", "._bot.py": "\0"}, "my böt", ""),
    "long": ({"bot.py": IDLE, "bot.yaml": "name: " + "é" * 99}, "é" * 63 + "…", ""),
    "escape": ({"bot.py": IDLE, "bot.yaml": 'name: "a\\e[2J\\nb"'}, "a\ufffd[2J b", ""),
    "docstring": ({"bot.py": f'"""\n```\n"""\n{IDLE}'}, "my böt", ""),
    "most files": ({f"f{i}.py": "" for i in range(64)} | {"bot.py": IDLE}, "my böt", ""),
}


@pytest.mark.parametrize("case", GOOD_BOTS)
def test_files_as_people_save_them_work(arena, case):
    files, name, llm = GOOD_BOTS[case]
    for file, content in files.items():
        arena.write(f"my böt/{file}", content)
    os.mkfifo(arena.folder / "my böt/pipe.py")
    bot = arena.json("match", "my böt/", "rusher")["bots"][0]
    assert (bot["name"], bot["llm"], bot["faults"]) == (name, llm, 0)


@pytest.mark.parametrize("name", ["Bot.yaml", "bot.yaml.txt", "BOT.YML", "bot.json"])
def test_a_misnamed_bot_yaml_gets_a_hint(arena, name):
    bot = arena.bot(IDLE, files={name: "name: a\nllm: b"})
    commit(bot, {})
    assert f"It has {name}" in arena.run("check", bot).stdout
    assert f"It has {name}" in arena.error("submit", bot)


def test_a_name_that_yaml_cuts_at_a_comment_gets_a_warning(arena):
    bot = arena.bot(IDLE, files={"bot.yaml": "llm: é  # a real comment\nname: Böt #1\n"})
    commit(bot, {})
    warning = "bot.yaml:2: YAML takes '#1' for a comment"
    (finding,) = arena.json("check", bot)["findings"]
    assert (finding["level"], finding["where"]) == ("warning", f"{bot}/bot.yaml:2")
    for command in ["match", bot, "idle"], ["submit", bot]:
        assert arena.run(*command).stderr.count(warning) == 1


@pytest.mark.parametrize(
    "text, words",
    [
        ('{\n"max_tick": 3}', "r.json:2: unknown key 'max_tick'. Did you mean 'max_ticks'?"),
        ('{"max_ticks": 100001}', "'max_ticks' must be a whole number from 1 to 100000"),
        ('{"move_speed": "5"}', "'move_speed' must be a number"),
        ('{"move_speed": true}', "'move_speed' must be a number"),
        ('{"bot_radius": 51}', "'bot_radius' (51) must be at most half"),
        ('{"tick_ms": 5,\n"tick_ms": 6}', "r.json:2: this is not valid JSON: duplicate"),
        ('{"max_ticks": 3,\n}', "r.json:2: this is not valid JSON"),
        ("[]", "must be a JSON object"),
        ("", "not valid JSON"),
        ("{}".encode("utf-16"), "UTF-16"),
    ],
)
def test_bad_rules_are_explained(arena, text, words):
    assert words in arena.error("match", "idle", "idle", "--rules", arena.write("r.json", text))


def test_rules_from_a_windows_editor_work(arena):
    rules = arena.write("r.json", '\ufeff{\r\n\t"max_ticks": 7.0\r\n}\r\n')
    assert arena.json("match", "idle", "idle", "--rules", rules)["ticks"] == 7
