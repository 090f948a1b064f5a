"""Small ladders, and checks that the tests and the long trials share."""

import random
import shutil
import time

from gitserver import commit
from harness import IDLE, ROOT, read_replay


def example_files(example, name=None, llm="some model", extra=""):
    source = (ROOT / "bots-examples" / example / "bot.py").read_text() + extra
    return {"bot.py": source, "bot.yaml": f"name: {name or example}\nllm: {llm}\n"}


def small(name, number=0):
    return {"bot.py": f"{IDLE}#{name}{number}", "bot.yaml": f"name: {name}\nllm: x"}


def slowed(first_tick=0, seconds=0.09):
    """Code to follow a bot's own, which makes it compute for this long on each tick."""
    return f"""
import time
quick_decide = decide
def decide(state, memory):
    until = time.process_time() + ({seconds} if state["tick"] >= {first_tick} else 0)
    while time.process_time() < until:
        pass
    return quick_decide(state, memory)
"""


def enter(arena, example, name=None, llm="some model", extra=""):
    """Submit an example from a local repository, without a fight, and give the bot."""
    folder = arena.folder / "repositories" / (name or example)
    commit(folder, example_files(example, name, llm, extra))
    return arena.json("submit", folder, "--no-fight")["bots"][0]


def make_ladder(arena, examples, seeds=2, max_ticks=40):
    arena.run("tournament", "--new-season", "--seeds", seeds, *arena.rules(max_ticks=max_ticks))
    for number, example in enumerate(examples):
        again = example in examples[:number]
        enter(arena, example, f"{example}{number}" if again else None, extra=f"# {number}\n")


def assert_sound(arena):
    assert arena.sql("PRAGMA integrity_check") == [("ok",)]
    assert arena.sql("PRAGMA foreign_key_check") == []
    rows = arena.sql("SELECT a_source, b_source, seed, replay, winner FROM matches")
    assert len({row[:3] for row in rows}) == len(rows)
    for *_, replay, winner in rows:
        assert read_replay(arena.home / replay)["result"]["winner"] == winner
    counted = sum(
        len(row[0].replace(".", "")) for row in arena.sql("SELECT outcomes FROM pairings")
    )
    assert counted == len(rows)
    return len(rows)


def clean_standings(arena, *flags):
    shutil.copytree(arena.home, arena.folder / "clean")
    return arena.json("tournament", "--home", "clean", *flags)["standings"]


def survive_kills(arena, kills, *flags):
    """Kill a tournament again and again, and give the matches that it had after each time."""
    expected, chance, progress = clean_standings(arena, *flags), random.Random(kills), []
    for _ in range(kills):
        process = arena.start("tournament", *flags)
        time.sleep(chance.uniform(0.05, 0.9))
        process.kill()
        process.wait()
        progress.append(assert_sound(arena))
    assert arena.json("tournament", *flags)["standings"] == expected
    return progress, assert_sound(arena)
