"""`rate`, the built-in scales, and what `practice` and `compare` say."""

import csv
import hashlib
import itertools
import json
import os

import botarena
import pytest

from harness import IDLE, ROOT, deciding
from ladders import example_files
from webclient import Web

SCALES = ROOT / "bots-examples/scales"
PINNED = {
    "brawl-1": "b79c96964c4e37938f383a91c4c7b00e",
    "hill-1": "204e2c9d979dfe9ace28eae0a08ff7c4",
    "standard-1": "b4996599f31289e9320ec9687fa89626",
}
RUSHER = example_files("rusher")["bot.py"]
QUICK = "--scale=hill-1", "--seeds=1"


def steps(scale):
    return json.loads((SCALES / scale / "scale.json").read_text())["opponents"]


@pytest.mark.parametrize("scale", PINNED)
def test_a_released_scale_never_changes_and_its_bots_play_by_name(arena, scale):
    files = sorted(path for path in (SCALES / scale).rglob("*") if path.is_file())
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files))
    assert digest.hexdigest()[:32] == PINNED[scale]
    names = [step["name"] for step in steps(scale)]
    event = arena.json("tournament", *names, "--seeds=1", *arena.rules(max_ticks=1))
    hashes = {row["name"]: row["source_hash"] for row in event["standings"]}
    assert hashes == {step["name"]: step["source_hash"] for step in steps(scale)}
    assert all(step["about"] for step in steps(scale))


def test_the_hill_scale_has_no_large_step_above_1000():
    ratings = [step["rating"] for step in steps("hill-1")]
    assert all(high - low <= 200 for low, high in itertools.pairwise(ratings) if high > 1000)


def test_a_bot_is_rated_on_the_scale_of_its_own_rules_without_a_home(arena):
    arena.run("init", "mine", "--rules=hill")
    said = arena.run("rate", "mine", "--seeds=1").stdout
    assert " on hill-1 (95%: " in said and " Next: " in said and "champion" in said
    assert not arena.home.exists()
    practised = arena.run("practice", "mine", "--against=scale", "--seeds=1").stdout
    assert said.splitlines()[0].removeprefix("mine: ") in practised


def test_broken_bots_are_rows_and_weak_bots_are_told_apart(arena):
    answers = {
        "rusher.md": f"Here:\n```python\n{RUSHER}```\n",
        "idle.md": IDLE + "# mine\n",
        "quitter.md": deciding("raise ValueError"),
        "syntax.md": "def decide(state, memory):\n    return (\n",
        "prose.md": "I cannot help.",
    }
    paths = [arena.write(name, text) for name, text in answers.items()]
    rows = arena.json("rate", *paths, "gone.py", *QUICK)["bots"]
    assert [row["status"] for row in rows] == ["ok"] * 3 + ["broken"] * 2 + ["missing"]
    scores = [row["score"] for row in rows]
    assert scores[0] > scores[1] > 0 and scores[2:] == [0] * 4
    assert [row["copy_of"] for row in rows[:2]] == ["rusher", None]
    assert rows[2]["beyond"] == "below" and all(row["reason"] for row in rows[3:])
    assert arena.json("rate", *paths, "gone.py", *QUICK, "--jobs=1")["bots"] == rows
    sheet = csv.DictReader(arena.run("rate", *paths, *QUICK, "--csv").stdout.splitlines())
    assert [float(row["score"]) for row in sheet] == pytest.approx(scores[:5], rel=1e-4)


def test_a_mistake_in_the_call_is_never_scored(arena):
    assert "no scale 'hill-9'" in arena.error("rate", "idle", "--scale=hill-9", status=2)
    assert "other rules" in arena.error("rate", "idle", *QUICK, "--rules=brawl", status=2)
    assert "--new-scale" in arena.error("rate", "idle", *arena.rules(max_ticks=5), status=2)
    assert "rushr" in arena.error("practice", "idle", "--against=rushr", status=2)
    broken = arena.bot("def decide(:")
    assert "does not load" in arena.error("practice", "idle", "--against", broken, status=2)


def test_a_budget_ends_even_a_match_that_is_under_way(arena):
    slow = arena.bot(deciding("time.sleep(0.05)", "import time"))
    (row,) = arena.json("rate", slow, *QUICK, "--budget=0.3")["bots"]
    assert (row["status"], row["points"], row["games"]) == ("over_budget", 0, 26)
    assert "count as lost" in row["reason"]


def test_a_private_scale_is_made_once_and_notices_a_change(arena):
    files = {"data/n.txt": "1", "bot.yaml": "name: ../mine\ninclude: [data]\nprompt: It waits.\n"}
    mine = arena.bot(deciding("pass"), files=files)
    making = "rate", "--new-scale=ours", mine, "rusher", "dodger", "--seeds=2"
    made = arena.json(*making)["opponents"]
    assert (made[0]["name"], made[0]["about"]) == ("../mine", "It waits.")
    assert arena.json("rate", mine, "--scale=ours")["bots"][0]["copy_of"] == "../mine"
    assert "never changes" in arena.error(*making, status=2)
    arena.write("ours/rusher/bot.py", IDLE)
    assert "rusher has changed" in arena.error("rate", mine, "--scale=ours")


def test_the_kit_rates_a_batch_in_order(arena, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.path.dirname(arena.program)}:/usr/bin")
    rows = botarena.rate([RUSHER, "", "\0\ud800", f"```python\n{RUSHER}```"])
    assert [row["status"] for row in rows] == ["ok", "broken", "broken", "ok"]
    assert rows[0]["score"] == rows[3]["score"] > 0 and botarena.rate([]) == []
    with pytest.raises(ValueError, match="no scale"):
        botarena.rate([RUSHER], scale="hill")


def test_a_try_gets_the_rating_that_rate_gives(arena):
    job = Web(arena).try_out(RUSHER, against=["scale"])
    (row,) = arena.json("rate", "rusher", "--seeds=2")["bots"]
    assert job["rating"]["verdict"] == row["verdict"] and row["verdict"] in job["report"]


def test_a_report_says_who_held_the_hill_and_that_a_bot_never_attacked(arena):
    flags = "--rules=hill", "--against=squatter", "--against=turtle", "--seeds=1", "--report"
    report = arena.run("practice", "idle", *flags).stdout
    (row,) = [line for line in report.splitlines() if line.startswith("| squatter | 0 : ")]
    first, alone = (cell.split(" : ") for cell in row.strip("| ").split(" | ")[-2:])
    assert float(first[0]) == 0 < float(first[1]) and int(alone[0]) < int(alone[1])
    assert "had no attack of its own" in report
    assert report.index("The turning point") < report.index("Its worst match")


def test_a_bot_against_itself_plays_no_match_twice(arena):
    games = arena.json("practice", "wanderer", "--against=wanderer")["games"]
    assert len({game["seed"] for game in games}) == len(games) == 6


def test_a_late_first_tick_suggests_the_top_level(arena):
    slow = deciding("time.sleep(0.15 * (state.tick == 0))", "import time")
    assert "at the top level" in arena.run("check", arena.bot(slow), status=1).stdout


def test_compare_stops_when_it_is_sure_and_can_turn_to_direct_matches(arena):
    clear = arena.json("compare", "idle", "dodger")
    assert clear["verdict"] == "better" and sum(clear["new"][k] for k in ("wins", "losses")) <= 60
    direct = arena.json("compare", "rusher", "dodger", "--against=idle")
    assert (direct["verdict"], direct["decided_by"]) == ("better", "head_to_head")
