"""Every command's --json. `Arena.json` holds each answer of every test to the schema."""

import jsonschema
import pytest

from harness import IDLE
from ladders import enter, make_ladder
from schemas import OUTPUTS, validate_output, validator
from webclient import Web


def test_every_command_prints_what_its_definition_describes(arena):
    make_ladder(arena, ["rusher", "idle"], seeds=1)
    match = arena.json("match", "rusher", "idle")
    brief = arena.rules(max_ticks=5)
    model = f"cat {arena.write('answer', IDLE)}"
    runs = [
        ["match", "rusher", "idle", "--replay", "copy.gz"],
        ["matches"],
        ["show", match["id"]],
        ["watch", "copy.gz"],
        ["export", "copy.gz", "-o", "copy.html"],
        ["verify", "copy.gz"],
        ["doctor", "--sandbox", "native"],
        ["init", "mine"],
        ["prompt"],
        ["check", "mine", *brief],
        ["practice", "mine", "--against", "idle", "--seeds", 1, "--report", *brief],
        ["rate", "mine", "--scale=hill-1", "--seeds=1"],
        ["compare", "mine", "idle", "--against", "idle", "--seeds", 2, *brief],
        ["forge", "forged", "--llm", model, "--idea", "wait", "--rounds", 1, *brief],
        ["shard plan", "sniper", "idle", "--seeds", 1, "--shard-dir", "shards", *brief],
        ["shard play", "shards/shard-0.json"],
        ["shard merge", "shards"],
        ["submit", enter(arena, "sniper")["url"]],
        ["bots"],
        ["retire", "sniper"],
        ["tournament"],
        ["leaderboard", "--by", "llm"],
        ["site", "site"],
        ["backup", "saved.db"],
        ["prune", "--max-size", 0],
    ]
    for name, *arguments in runs:
        arena.json(*name.split(), *arguments)
    Web(arena).stop()
    arena.json("--version")
    commands = {command["name"] for command in arena.json("--help")["commands"]}
    assert commands == {"serve", *(name for name, *_ in runs)}
    assert {name.replace(" ", "_") for name in commands} <= set(OUTPUTS)
    assert validator("output")  # which checks that the file is a sound schema


@pytest.mark.parametrize("document", [{}, {"url": 1}, {"url": "x", "undescribed": 1}])
def test_a_missing_wrong_or_undescribed_key_is_caught(document):
    with pytest.raises(jsonschema.ValidationError):
        validate_output(["serve"], document)
