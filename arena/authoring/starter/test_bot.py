"""Run `pytest` in the bot's folder, with botarena's kit installed."""

import json
import sys
from pathlib import Path

import botarena

FOLDER = Path(__file__).parents[1]
RULES = FOLDER / "rules.json"
sys.path.insert(0, str(FOLDER))
# Before the bot is imported, as in a match.
botarena.rules = botarena.Rules(**json.loads(RULES.read_text()) if RULES.exists() else {})


def test_it_beats_a_bot_that_stands_still():
    from bot import decide

    game, memory = botarena.start(seed=7), {}
    while not game.winner:
        action, memory = decide(game.state("a"), memory)
        game = game.step(action, {"type": "idle"})
    assert game.winner == "a"
