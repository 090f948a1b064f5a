"""A model's whole answer as a BOT."""

import socket

import pytest

from harness import IDLE, deciding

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
