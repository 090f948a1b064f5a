"""No bot gains by giving up, by working out random numbers, or with the help of its friends."""

import shutil

from gitserver import commit
from harness import FIXTURES, IDLE, deciding, printed, read_replay
from ladders import enter, make_ladder, small
from webclient import Web

RESIGNER = deciding('raise ValueError("I resign")')


def test_a_forfeit_counts_as_no_hp_and_the_recorded_hp_stay(arena):
    bot = arena.bot(RESIGNER)
    practice = arena.json("practice", bot, "--against=idle", "--seeds=1")
    assert practice["hp_margin"] == -100
    assert {game["hp"] for game in practice["games"]} == {100}
    for _ in "played", "reused":
        standings = arena.json("tournament", bot, "idle", "--seeds=1")["standings"]
        assert [row["hp_margin"] for row in standings] == [100, -100]
    both = arena.json("tournament", bot, arena.bot(RESIGNER + "#", "other"), "--seeds=1")
    assert [row["hp_margin"] for row in both["standings"]] == [0, 0]


def test_a_bot_that_does_not_load_costs_its_model_a_whole_margin(arena):
    for name, code, llm in ("a", IDLE, "one"), ("b", "(", "one"), ("c", IDLE + "#", "two"):
        arena.bot(code, name, {"bot.yaml": f"name: {name}\nllm: {llm}\n"})
    arena.run("tournament", *"abc", "--name=study", "--seeds=1", *arena.rules(max_ticks=3))
    models = arena.json("leaderboard", "--event=study", "--by=llm")["standings"]
    assert {row["name"]: row["hp_margin"] for row in models} == {"one": -50, "two": 50}


def test_the_forfeits_of_an_earlier_release_count_as_no_hp_in_the_current_season(arena):
    shutil.copytree(FIXTURES / "ledger-8", arena.home)
    arena.sql_script(
        """UPDATE matches SET reason = 'forfeit', a_hp = 40, b_hp = 40;
        UPDATE pairings SET margin = 0"""
    )
    assert [row["hp_margin"] for row in arena.json("leaderboard")["standings"]] == [40, -40]
