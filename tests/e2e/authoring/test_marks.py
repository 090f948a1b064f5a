"""What a bot draws with the kit."""

import json
import subprocess
import sys

import jsonschema
import pytest

from harness import ROOT, deciding, notes, read_replay

KIT = "from botarena import draw"


def marks(replay):
    return [tick.get("marks", []) for tick in replay["ticks"]]


@pytest.mark.parametrize(
    "top", [KIT, "import botarena.draw as draw", "import botarena\ndraw = botarena.draw"]
)
def test_each_shape_is_kept_on_its_tick(arena, top):
    body = """
        if state.tick == 1:
            draw.point(1, 2.00049), draw.line(1, 2, 3, 4, "red"), draw.circle(5, 6, radius=7)
            draw.label(8, 9, ["\\033<b>", 1], color="#0f0"), draw.label(0, 0, "é" * 99)"""
    replay = arena.play(deciding(body, f"{top}\ndraw.point(0, 0)"))
    jsonschema.validate(replay, json.loads((ROOT / "schema/replay.schema.json").read_text()))
    before, drawn, after = marks(replay)
    assert before == after == [] and {mark.pop("bot") for mark in drawn} == {"a"}
    assert drawn == [
        {"shape": "point", "numbers": [1, 2]},
        {"shape": "line", "numbers": [1, 2, 3, 4], "color": "red"},
        {"shape": "circle", "numbers": [5, 6, 7]},
        {"shape": "label", "numbers": [8, 9], "color": "#0f0", "text": "['\\x1b<b>', 1]"},
        {"shape": "label", "numbers": [0, 0], "text": "é" * 31},
    ]


def test_a_bad_value_is_left_out_and_is_no_fault(arena):
    body = """
        for bad in None, "1", float("nan"), float("inf"), 10**400, 1e10, (1, 2):
            draw.point(bad, 1), draw.circle(1, 1, bad)
        draw.label(1, 1, "\\0"), draw.label(1, 1, "\\ud800"), draw.label(1, 1, "a\\033\\nb")"""
    replay = arena.play(deciding(body, KIT))
    assert replay["result"]["faults"] == [0, 0]
    assert [mark["text"] for mark in marks(replay)[0]] == ["a\ufffd b"]


def test_marks_are_capped_change_no_result_and_go_with_the_logs(arena):
    rusher = (ROOT / "bots-examples/rusher/bot.py").read_text()
    drawing = f"{rusher}\n{KIT}\nplain = decide\n" + deciding(
        "[draw.point(i, i) for i in range(300)]\nreturn plain(state, memory)"
    )
    rules = arena.rules(starting_hp=1000, ranged_uses=0)
    arena.run("match", arena.bot(drawing), "idle", *rules, "--replay", "drawn.gz")
    arena.run("match", "rusher", "idle", *rules, "--replay", "plain.gz")
    drawn, plain = (read_replay(arena.folder / name) for name in ("drawn.gz", "plain.gz"))
    counts = [len(tick) for tick in marks(drawn)]
    assert counts[:100] == [100] * 100 and set(counts[100:]) == {0}
    assert [(note["cause"], note["tick"]) for note in notes(drawn, "warnings")] == [
        ("marks_full", 0)
    ]
    assert json.loads(arena.run("export", "drawn.gz", "-o", "-").stdout) == drawn
    bare = json.loads(arena.run("export", "drawn.gz", "-o", "-", "--no-logs").stdout)
    assert (bare["ticks"], bare["result"]) == (plain["ticks"], plain["result"])
    arena.run("verify", "--rerun", "drawn.gz")


def test_both_sides_marks_are_in_one_order(arena):
    source = deciding("[draw.point(i, i) for i in range(50)]", KIT)
    for tick in marks(arena.play(source, "mine", max_ticks=20)):
        assert [mark["bot"] for mark in tick] == ["a"] * 50 + ["b"] * 50


def test_outside_a_match_it_does_nothing():
    script = "from botarena.draw import label; assert label(1, 2, 'x') is None"
    run = subprocess.run([sys.executable, "-Bc", script], cwd=ROOT / "kit", capture_output=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")
