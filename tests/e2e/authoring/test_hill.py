"""`--rules hill`, and the coaching of a strong player."""

import json
import subprocess
import sys

import botarena
import pytest

from harness import EXAMPLES, IDLE, ROOT, deciding, notes, read_replay
from schemas import validate
from webclient import Web

HILL = "--rules", "hill"
CLIMBER = ROOT / "tests/bench/tricks/climber.py"
RIVALS = sorted(path.stem for path in ROOT.glob("bots-examples/rivals/hill/*.py"))
SWINGER = 'def decide(state, memory):\n    return {"type": "attack_melee"}, memory\n'


def test_a_match_verifies_and_is_told_with_its_hill_and_parries(arena):
    match = arena.json("match", "maverick", "solver", *HILL, "--seed=1")
    replay = read_replay(match["replay"])
    validate(replay, "replay")
    arena.run("verify", "--all", "--rerun")
    story = arena.run("show", match["id"]).stdout
    assert all(words in story for words in ("hill dmg", "holds the hill for", "parries"))
    replay["ticks"][3]["world"]["hill_x"] += 1
    arena.write("moved.json", json.dumps(replay))
    refusal = arena.run("verify", "moved.json", status=1)
    assert "hill_x" in refusal.stdout + refusal.stderr


def test_the_viewer_names_both_hills_and_what_the_hill_costs(arena, browser):
    match = arena.json("match", CLIMBER, "idle", *HILL)
    assert match["reason"] == "knockout"
    arena.run("export", match["id"], "-o", "fight.html")
    browser.open((arena.folder / "fight.html").as_uri() + "#t=19")
    browser.evaluate("window.words = [], CanvasRenderingContext2D.prototype.fillText = "
                     "text => words.push(text)")
    browser.press("\ue014")
    lost = 200 - read_replay(match["replay"])["ticks"][20]["after"][1]["hp"]
    assert lost > 0 and {"HILL", "next", "−2 a tick"} <= set(browser.evaluate("words"))
    assert "alone on the hill" in browser.text("#panel-a")
    assert "The hill ended it" in (arena.folder / "fight.html").read_text()


def test_the_prompt_is_short_and_only_these_rules_mention_the_hill(arena):
    prompt = arena.run("prompt", *HILL).stdout
    assert len(prompt.split()) < 1300 and "next_hill" in prompt and "parries" in prompt
    assert "hill" not in arena.run("prompt", "--rules=brawl").stdout


def test_every_example_plays_without_a_fault_and_most_go_to_the_hill(arena):
    holders = set()
    for name in EXAMPLES:
        replay = read_replay(arena.json("match", name, "idle", *HILL, "--seed=2")["replay"])
        events = [event for tick in replay["ticks"] for event in tick.get("events", [])]
        assert notes(replay, "faults") == []
        holders |= {name for event in events if (event["type"], event.get("bot")) == ("hill", "a")}
    assert {"dodger", "flanker", "kiter", "planner", "skirmisher", "wanderer"} <= holders


def test_a_folders_own_rules_are_used_and_named(arena):
    arena.run("init", "mine", *HILL)
    checked = arena.run("check", "mine")
    assert "mine/rules.json" in checked.stderr and "under hill rules" in checked.stdout
    assert "ms on average" in checked.stdout
    report = arena.json("practice", "mine", "--against=idle", "--against=maverick", "--seeds=1")
    assert report["rules"] == "hill" and report["damage"]["hill"]["dealt"] > 0
    assert "--rules mine/rules.json" in report["replay_command"]
    assert arena.json("compare", "idle", "mine", "--against=idle", "--seeds=1")["rules"] == "hill"
    refused = arena.json("check", "mine", "--rules=brawl", status=1)
    assert refused["rules"] == "brawl" and "no field 'hill'" in str(refused["findings"])


def test_a_report_accounts_for_every_point_of_hp(arena):
    report = arena.json("practice", "seer", "--against=solver", *HILL, "--seeds=1")
    *weapons, hill = (report["damage"][kind] for kind in ("ranged", "melee", "hill"))
    for way, key in ("dealt", "opponent_hp"), ("taken", "hp"):
        blows = sum(one[f"{way}_unanswered"] + one[f"{way}_in_trades"] for one in weapons)
        assert blows + hill[way] == sum(200 - game[key] for game in report["games"])


def test_a_draw_is_explained_and_a_free_miss_is_not_scolded(arena):
    def causes(*arguments):
        return {why["cause"] for why in arena.json("practice", *arguments, "--seeds=1")["why"]}

    assert "double_knockout" in causes("rusher", "--against=rusher")
    swing = 'if state.tick < 3: return {"type": "attack_melee"}, memory'
    assert "range" not in causes(arena.bot(deciding(swing)), "--against=idle")
    assert "range" in causes(arena.bot(SWINGER), "--against=idle")


def test_against_takes_a_folder_of_bots_or_the_rivals(arena):
    arena.write("pool/one.py", IDLE), arena.bot(SWINGER, "pool/two"), arena.write("pool/a.txt", "")
    report = arena.json("practice", "idle", "--against=pool", "--seeds=1")
    assert [row["name"] for row in report["opponents"]] == ["one", "two"]
    assert "pool/one.py" in report["replay_command"]
    report = arena.json("practice", "idle", "--against=rivals", *HILL, "--seeds=1")
    assert [row["name"] for row in report["opponents"]] == RIVALS and report["losses"] == 10
    assert "only for --rules hill" in arena.error("practice", "idle", "--against=rivals", status=2)


def test_a_try_can_name_a_rival(arena):
    arena.run("tournament", "--new-season", *HILL)
    web = Web(arena)
    job = web.follow(web.api("/try", {"code": IDLE, "against": ["solver"]}))
    assert "| solver | 0 | 0 | 6 |" in job["report"] and "under hill rules" in job["report"]


def test_compare_says_how_many_more_games_would_decide(arena):
    report = arena.json("compare", "idle", "rusher", "--against=idle", "--seeds=1")
    assert report["verdict"] == "unclear" and report["more_games"] > 0
    assert arena.json("compare", "idle", "idle", "--against=idle")["more_games"] is None


def test_the_kit_plays_the_match_that_the_engine_does(arena):
    climber, swinger = {}, {}
    exec(CLIMBER.read_text(), climber), exec(SWINGER, swinger)
    game = botarena.play(climber["decide"], swinger["decide"], seed=5, rules="hill")
    match = arena.json("match", CLIMBER, arena.bot(SWINGER), *HILL, "--seed=5")
    assert (game.winner, game.tick) == (match["winner"], match["ticks"])
    assert [game.a.hp, game.b.hp] == [bot["hp"] for bot in match["bots"]]
    assert botarena.rules.hill_radius == 0
    with pytest.raises(ValueError, match="an action is a dict"):
        botarena.play(lambda state, memory: (None, memory), swinger["decide"])


def test_an_installed_copy_has_the_kit_for_pip(arena, prefix):
    pip = sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"
    kit = prefix / "share/botarena/kit.tar.gz"
    subprocess.run([*pip, "--target=packages", kit], cwd=arena.folder, check=True)
    script = "import botarena; print(botarena.start(rules='hill').hill.ticks_left)"
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, cwd=arena.folder / "packages") == b"30\n"
