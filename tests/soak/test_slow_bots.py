"""Limits that only real time shows."""

import time

from gitserver import commit
from harness import deciding
from ladders import make_ladder


def test_submit_starts_no_match_after_a_minute_and_the_tournament_plays_the_rest(arena):
    make_ladder(arena, ["idle"] * 3, max_ticks=100)
    files = {
        "bot.py": deciding("time.sleep(0.08)", "import time"),
        "bot.yaml": "name: slow\nllm: none\n",
    }
    commit(arena.folder / "slow", files)
    began = time.monotonic()
    (bot,) = arena.json("submit", "slow", "--jobs", 1)["bots"]
    print(f"{bot['played']} of 12 matches in {time.monotonic() - began:.0f} s")
    # A match takes at least 8 s, so the ninth could not start before the 64th second.
    assert 0 < bot["played"] <= 8 and time.monotonic() - began >= 60
    assert bot["standing"]["provisional"]
    assert arena.json("tournament")["played"] == 24 - bot["played"]
