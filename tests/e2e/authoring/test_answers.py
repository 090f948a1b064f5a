"""A model's whole answer as a BOT."""

import json
import socket

import pytest

from harness import IDLE, deciding
from ladders import make_ladder
from webclient import Web

HEAD, TAIL = "import math\nPI = math.pi\n", deciding("PI")
ANSWERS = {
    "fenced.md": f"Here it is:\n\n```python\n{IDLE}```\nGood luck!",
    "from notepad.TXT": f"\ufeff```python\n{IDLE}```\n".replace("\n", "\r\n"),
    "bare.txt": f"Sure! Here it is.\n\n{IDLE}\nIt waits.\n",
    "in parts.md": f"```python\n{HEAD}```\nand\n```python\n{TAIL}```\n",
}


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer_plays_from_a_file(arena, name):
    bot = arena.json("match", arena.write(name, ANSWERS[name]), "rusher")["bots"][0]
    assert (bot["name"], bot["faults"]) == (name.rpartition(".")[0], 0)


@pytest.mark.parametrize("command", [["check"], ["practice", "--against=idle"], ["match", "idle"]])
def test_an_answer_plays_from_standard_input(arena, command):
    writer, answer = socket.socketpair()  # as Node gives a child, and /dev/stdin cannot open
    with writer:
        writer.sendall(ANSWERS["fenced.md"].encode())
    with answer:
        assert "answer" in arena.run(command[0], "-", *command[1:], stdin=answer).stdout


@pytest.mark.parametrize(
    "content, words",
    [
        ("I cannot help with that.", "holds no bot"),
        (f"```python\n{IDLE[:40]}", "is cut off"),
        (ANSWERS["fenced.md"].encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_answer_is_named(arena, content, words):
    assert words in arena.error("check", arena.write("answer.md", content))


def test_a_mistake_in_an_answer_has_its_line_in_the_code(arena):
    answer = arena.write("answer.md", f"Here:\n\n```python\n{deciding('1 / 0')}```")
    assert "bot.py:2: error: ZeroDivisionError" in arena.run("check", answer, status=1).stdout


def test_every_door_plays_the_correction_and_says_what_it_left_out(arena):
    wrong = IDLE.replace("idle", "attack")
    text = f"```python\n{IDLE}```\nThat only idles. Corrected:\n```python\n{wrong}```\n"
    answer = arena.write("answer.md", text)
    make_ladder(arena, [], max_ticks=10)
    checked = arena.json("check", answer, status=1)
    web = Web(arena)
    sent = web.api("/try", {"code": text})
    arena.error("forge", "mine", "--llm", "cat answer.md", "--idea", "x", "--rounds", 1)
    folder = arena.folder / "mine/forge/round-01"
    assert checked["code"] == sent["code"] == (folder / "bot.py").read_text() == wrong
    [said] = json.loads((folder / "score.json").read_text())["left_out"]
    assert "lines 2 to 3 was left out" in said
    for findings in checked["findings"], web.follow(sent)["findings"]:
        assert [finding["cause"] for finding in findings] == ["invalid", "left_out"]
        assert findings[1]["message"] == said
    assert said in arena.run("match", answer, "idle").stderr


def test_a_python_file_is_never_altered(arena):
    code = IDLE.replace("    ", "\u00a0" * 4)
    arena.run("check", arena.write("answer.txt", code))
    arena.run("check", arena.write("bot.py", code), status=1)
    assert Web(arena).api("/try", {"code": code, "verbatim": True})["code"] == code


def test_an_answer_that_leaves_code_out_is_called_incomplete_at_that_line(arena):
    answer = arena.write("answer.md", deciding("# ... the rest stays as before ..."))
    (finding,) = arena.json("check", answer)["findings"]
    assert finding["where"].endswith("bot.py:2") and "whole file" in finding["message"]
    played = arena.run("match", answer, "idle", *arena.rules(max_ticks=1))
    assert played.stderr.count("bot.py:2: this comment") == 1


def test_a_field_of_other_rules_is_an_error_unless_the_bot_looks_at_its_rules(arena):
    unreached = "if state.tick < 0:\n    state.hill"
    assert "no field 'hill'" in arena.run("check", arena.bot(deciding(unreached)), status=1).stdout
    arena.run("check", "mine", "--rules=hill")
    guarded = deciding("if botarena.rules.hill_radius:\n    state.hill", "import botarena")
    arena.run("check", arena.bot(guarded))
