"""A bot plays the same under every command, and in every sandbox."""

import pytest

from harness import SANDBOXES, deciding, notes, printed, read_replay

OWN_TYPES = {
    "types.py": """from __future__ import annotations
import dataclasses
@dataclasses.dataclass
class Step:
    dx: float
""",
    "statistics.py": "MINE = True\n",
}
USES_OWN_TYPES = deciding(
    """
    assert statistics.MINE and pickle.loads(pickle.dumps(Step(1))) == Step(1)
    return {"type": "move", "dx": Step(1).dx, "dy": 0}, memory""",
    "import dataclasses, pickle, statistics\nfrom types import Step",
)


def test_a_file_named_like_a_standard_module_is_the_bots_own_and_spoils_no_other(arena):
    bot, rules = arena.bot(USES_OWN_TYPES, files=OWN_TYPES), arena.rules(max_ticks=3)
    arena.run("check", bot)
    arena.run("tournament", bot, "idle", "--seeds", 1, *rules)
    match = arena.json("match", bot, "idle", *rules)
    assert arena.sql("SELECT count(*), sum(a_faults + b_faults) FROM matches") == [(3, 0)]
    arena.run("verify", "--rerun", match["id"]), arena.run("verify", "--rerun", "--all")


@pytest.mark.parametrize("imports", ["sys", "sys, collections", "sys, json"])
def test_a_bot_finds_the_same_modules_loaded_under_every_command_and_sandbox(arena, imports):
    arena.bot(deciding("pass", f"import {imports}\nprint(sorted(sys.modules))"))
    rules = arena.rules(max_ticks=1)
    arena.run("tournament", "mine", "idle", "--seeds", 1, *rules)
    for sandbox in SANDBOXES:
        arena.run("match", "mine", "idle", "--sandbox", sandbox, *rules)
    paths = arena.sql("SELECT replay FROM matches WHERE a_name = 'mine'")
    seen = [printed(read_replay(arena.home / path)) for (path,) in paths]
    assert len(seen) == 5 and len(set(seen)) == 1
