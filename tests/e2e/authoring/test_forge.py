"""forge, with a scripted command in place of a model."""

import json
import signal

import pytest

from gitserver import commit
from harness import IDLE, deciding, gone, wait_for
from ladders import example_files

RUSHER = example_files("rusher")["bot.py"]
MODEL = """
n=$(ls heard | wc -l)
cat > heard/$n
. ./turn$n
"""


def fenced(code, language="python"):
    return f"```{language}\n{code}```\n"


def script(arena, *turns):
    """Each turn is an answer, or a shell command in a list. Gives forge's arguments."""
    (arena.folder / "heard").mkdir()
    arena.write("model", MODEL)
    for n, turn in enumerate(turns):
        answer = isinstance(turn, str) and arena.write(f"answer{n}", turn)
        arena.write(f"turn{n}", f"cat {answer}" if answer else turn[0])
    rules = arena.rules(max_ticks=30)
    return "forge", "mine", "--llm", "sh model", "--rounds", len(turns), *rules, "--idea"


def read(arena, path):
    return (arena.folder / path).read_text()


def test_it_feeds_reports_back_and_keeps_the_best_and_every_round(arena):
    wrong = deciding("state['enemies']")
    turns = fenced(wrong), f"Sure!\n{fenced(RUSHER)}Good luck.", "I cannot.", fenced(IDLE)
    idea = 'Rush: "$(touch pwned)" `touch pwned`\né'
    report = arena.json(*script(arena, *turns), idea, "--model", "scripted")
    assert [r["outcome"] for r in report["rounds"]] == ["errors", "best", "no_code", "no_better"]
    assert report["best"] == 2 and read(arena, "mine/bot.py") == RUSHER
    assert idea in read(arena, "heard/0") and not list(arena.folder.rglob("pwned"))
    assert "bot.py:2: error: " in read(arena, "heard/1")
    assert "state has no field 'enemies'" in read(arena, "heard/1")
    assert RUSHER in read(arena, "heard/2") and "## Practice report" in read(arena, "heard/2")
    assert "no code block" in read(arena, "heard/3")
    for n, answer in enumerate(turns):
        folder = f"mine/forge/round-0{n + 1}"
        assert read(arena, f"{folder}/answer.md") == answer
        assert read(arena, f"{folder}/prompt.md") == read(arena, f"heard/{n}")
        assert json.loads(read(arena, f"{folder}/score.json")) == report["rounds"][n]
    commit(arena.folder / "mine", {})
    bot = arena.json("submit", "mine", "--no-fight")["bots"][0]
    assert (bot["name"], bot["llm"], bot["prompt"]) == ("mine", "scripted", idea)


HEAD, TAIL = RUSHER.split("\n\n\n")
# tests/arena/test_answer.c has the other forms.
ANSWERS = {
    "bare in prose": f"Sure! Here is the bot.\n\n{RUSHER}\nIt rushes.\n",
    "in two parts": fenced(HEAD + "\n") + "and\n" + fenced(TAIL),
}


@pytest.mark.parametrize("form", ANSWERS)
def test_the_bot_is_cut_out_of_the_answer(arena, form):
    arena.run(*script(arena, ANSWERS[form]), "rush")
    assert read(arena, "mine/bot.py").split() == RUSHER.split()


def test_an_existing_bot_and_its_yaml_are_kept(arena):
    yaml = "# mine\nprompt: |\n  old\n\n  idea\nname: Old\nllm: x\nextra: 1"
    arena.bot(IDLE, files={"bot.yaml": yaml})
    arena.error("forge", "mine", "--llm", "false", "--idea", "new", "--model", "y", status=3)
    assert read(arena, "mine/bot.yaml") == yaml
    assert arena.json(*script(arena, fenced(RUSHER)), "new")["best"] == 5
    assert read(arena, "mine/forge/round-04/bot.py") == IDLE
    assert read(arena, "mine/forge/round-05/bot.yaml") == yaml
    assert read(arena, "mine/bot.yaml") == '# mine\nname: Old\nllm: x\nextra: 1\nprompt: "new"\n'


def test_a_failing_or_hanging_command_loses_nothing(arena):
    turns = fenced(RUSHER), ["exit 9"], ["sleep 500 & echo $! > pid; wait"], fenced(IDLE)
    report = arena.json(*script(arena, *turns), "rush", "--timeout", 2, status=3)
    assert [r["outcome"] for r in report["rounds"]] == ["best", "failed", "failed"]
    assert read(arena, "mine/bot.py") == RUSHER
    wait_for(lambda: gone(int(read(arena, "pid"))))
    assert "gave no answer" in arena.error("forge", "x", "--llm", "false", "--idea", "x", status=3)


def test_ctrl_c_keeps_the_best_so_far_and_ends_the_command(arena):
    stubborn = "trap '' TERM; sleep 500 & echo $! > pid; touch waiting; wait"
    process = arena.start(*script(arena, fenced(RUSHER), [stubborn]), "rush")
    wait_for((arena.folder / "waiting").exists)
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT and read(arena, "mine/bot.py") == RUSHER
    wait_for(lambda: gone(int(read(arena, "pid"))), 5)


def test_the_models_code_runs_only_in_the_sandbox(arena):
    arena.folder.chmod(0o777)
    code = f"open('{arena.folder}/escaped', 'w')\n{IDLE}"
    assert "no round gave a bot" in arena.error(*script(arena, fenced(code)), "escape")
    assert not (arena.folder / "escaped").exists()


def test_a_cut_off_answer_is_called_that_and_every_round_can_be_played(arena):
    turns = f"```python\n{RUSHER[:-20]}", fenced(RUSHER), fenced(IDLE)
    against = "--against", "idle", "--against", "sniper", "--seed", 4, "--seeds", 2
    report = arena.json(*script(arena, *turns), "rush", *against, "--model", "scripted")
    assert report["rounds"][0]["detail"] == "the answer was cut off"
    assert "was cut off" in read(arena, "heard/1") and "SyntaxError" not in read(arena, "heard/1")
    assert sum(report["rounds"][1][key] for key in ("wins", "draws", "losses")) == 8
    loser = arena.json("match", "mine/forge/round-03", "idle")["bots"][0]
    assert (loser["name"], loser["llm"]) == ("round-03", "scripted")


def test_a_failed_command_is_given_a_pause_before_it_is_run_again(arena):
    turns = ["date +%s.%N > failed; exit 1"], ["date +%s.%N > again; exit 1"]
    arena.run(*script(arena, *turns), "Win.", status=3)
    assert float(read(arena, "again")) - float(read(arena, "failed")) >= 5
