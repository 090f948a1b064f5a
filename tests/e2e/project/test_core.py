"""core.wasm under Node gives, byte for byte, what the Linux program gives."""

import gzip
import json
import subprocess
from pathlib import Path

import botarena
import pytest

from harness import FIXTURES, IDLE, ROOT, deciding, read_replay
from webclient import Web

NOISY = r"""
from botarena import draw
print("é <b> \U0001f600 \"\x1b")
def decide(state, memory):
    own, other = state.own_position, state.opponent_position
    draw.label(own.x, own.y, "雪 </script>", "red"), draw.circle(1 / 3, 2, 3e-5)
    print(state.tick, "\t雪")
    if state.tick % 7 == 3:
        raise KeyError("ü")
    if state.tick % 3:
        return {"type": "attack_ranged", "extra": 1}, memory
    return {"type": "move_and_rotate", "dx": other.x - own.x, "dy": other.y - own.y}, memory
"""
ANSWERS = [
    f"Voilà…\n\n```python\n{IDLE}```\n\n• It waits.\n",
    f"Here it is:\npython\nCopy code\nimport math\n{IDLE}That is all of the bot.",
    "".join(f"> {line}\r\n" for line in f"```\n{IDLE}```".replace(" ", "\xa0").splitlines()),
    f"```py\ndef größe(n): return n\n```\nThen:\n```py\n{deciding('größe(1)')}```\n"
    f"The old one was:\n```python\n{IDLE}```",
    IDLE.replace('"type": "idle"', "“type”: “idle”"),
]


def run_core(**job):
    command = ["node", ROOT / "tests/helpers/core_host.mjs"]
    return json.loads(subprocess.check_output(command, input=json.dumps(job).encode()))


def test_it_is_small_and_can_open_nothing():
    core = run_core()
    assert {one["name"] for one in core["imports"]} <= {"fd_close", "fd_seek", "fd_write"}
    assert core["size"] <= 400 << 10


@pytest.mark.parametrize("rules", ["standard", "brawl", "hill"])
def test_recorded_decisions_give_the_same_replay_viewer_data_and_report(arena, rules):
    bot, opponents = arena.bot(NOISY, "noisy"), ["rusher", "kiter"]
    games = [
        (*pair, f"--seed={seed}")
        for other in opponents
        for seed in (0, 1)
        for pair in ((bot, other), (other, bot))
    ]
    paths = [arena.json("match", *game, "--rules", rules)["replay"] for game in games]
    replays = [read_replay(path) for path in paths]
    core = run_core(rules=replays[0]["rules"], replays=replays, name="noisy", opponents=opponents)
    for path, match in zip(paths, core["matches"], strict=True):
        assert match["replay"].encode() == gzip.decompress(Path(path).read_bytes())
        assert match["viewer"] in arena.run("export", path, "--format=html", "-o", "-").stdout
        assert match["states"] == [game.state("a") for game in botarena.read_replay(path)[:-1]]
        assert len(match["viewer"]) > 1000
    against = [f"--against={other}" for other in opponents]
    native = arena.json("practice", bot, *against, "--seeds=2", "--rules", rules, "--report")
    report, _, command = native["report"].partition("\nTo watch its most")
    assert command and "Its worst match" in report and report in core["report"]


def test_every_released_replay_opens():
    paths = FIXTURES.glob("ledger-*/replays/**/*.gz")
    replays = [read_replay(path) for path in paths]
    replays += [json.loads(path.read_text()) for path in FIXTURES.glob("replays/*")]
    opened = [json.loads(match["replay"]) for match in run_core(replays=replays)["matches"]]
    assert opened and [one["result"] for one in opened] == [one["result"] for one in replays]


def test_an_answer_gives_the_same_code(arena):
    for number, answer in enumerate(ANSWERS):
        arena.write(f"{number}.md", answer)
    native = [arena.json("check", f"{number}.md")["code"] for number in range(len(ANSWERS))]
    assert run_core(answers=ANSWERS)["codes"] == native


def test_a_check_gives_the_findings_of_a_try(arena):
    answer = f"```python\n{IDLE}```\nOr better:\n```python\n{deciding('1 / 0')}```"
    web = Web(arena)
    native = web.follow(web.api("/try", {"code": answer, "against": ["idle"]}))["report"]
    fault = "exception", "bot.py:2", "ZeroDivisionError: division by zero"
    mistakes = run_core(answers=[answer], fault=fault)["report"].partition("```\n\n")[0]
    assert "left out" in mistakes and "30 times" in mistakes and native.startswith(mistakes)
