"""The rules that have names."""

import json

import botarena
import pytest

from harness import read_replay, sampled
from ladders import make_ladder
from webclient import Web

BRAWL = botarena.Rules("brawl")


def arena_size(arena, rules):
    match = arena.json("match", "rusher", "idle", "--rules", rules)
    return read_replay(match["replay"])["rules"]["arena_size"]


def test_a_file_of_that_name_comes_first_but_a_folder_does_not(arena):
    arena.write("standard", '{"arena_size": 33}')
    (arena.folder / "brawl").mkdir()
    assert [arena_size(arena, name) for name in ("standard", "brawl")] == [33, BRAWL.arena_size]
    assert "give standard, brawl, hill or" in arena.error("prompt", "--rules=brawls", status=2)


def test_prompt_and_init_follow_the_season(arena):
    standard, brawl = (arena.run("prompt", "--rules", one).stdout for one in ("standard", "brawl"))
    assert arena.run("prompt").stdout == standard != brawl and not arena.home.exists()
    make_ladder(arena, [])
    arena.run("tournament", "--new-season", "--rules", "brawl")
    assert arena.run("prompt").stdout == brawl
    arena.run("init", "mine")
    written = json.loads((arena.folder / "mine/rules.json").read_text())
    assert written["melee_range"] == BRAWL.melee_range


@pytest.mark.parametrize("flags, rules", sampled([([], "hill"), (["--rules=brawl"], "brawl")]))
def test_the_demo_takes_rules(arena, flags, rules):
    assert "takes --rules only with --demo" in arena.error("serve", "--rules", "brawl", status=2)
    web = Web(arena, "--demo", *flags)
    prompt = web.request("/llms.txt").decode().partition("\n## Practising on this arena")[0]
    assert prompt == arena.run("prompt", "--rules", rules).stdout
    reasons = [match["reason"] for match in web.api("/api/matches")["matches"]]
    assert reasons.count("knockout") > len(reasons) * 0.75


@pytest.mark.parametrize("name", ["dodger", "flanker", "skirmisher", "kiter", "wanderer"])
def test_the_examples_fight_in_a_larger_arena(arena, name):
    rules = arena.rules(arena_size=300, max_ticks=1500)
    assert arena.json("practice", name, "--against", "idle", "--seeds", 2, *rules)["wins"] >= 3


def test_the_example_that_looks_ahead_beats_the_strongest_of_the_others(arena):
    against = "--against", "flanker", "--against", "skirmisher"
    report = arena.json("practice", "planner", *against, "--rules", "brawl", "--seeds", 1)
    assert report["wins"] >= 3 and report["problems"] == []
