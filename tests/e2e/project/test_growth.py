"""A build with changes that a later release might make: a mechanic, and new fields in --json."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness import FIXTURES, ROOT, deciding, notes, printed, read_replay
from webclient import Web

PARTS = "engine support sandbox replay coach arena kit packaging schema web".split()
NEW_FIELD = 'PRIVATE("a_new_field", json_string("a_new_field")), PUBLIC('
HEADERS = "engine/include/engine"
NEXT = 1 + int(re.search(r"ENGINE_REVISION (\d+)", (ROOT / HEADERS / "rules.h").read_text())[1])
# The air burns each bot on every tick, and `state` shows on how many it has. Each change is a
# pattern and what goes before its last match.
BURN = """for (int side = 0; side < SIDES && rules->burn > 0; side++) {
    events_add(&tick->events, (TickEvent){EVENT_BURN, side, rules->burn});
    tick->after.burns += side;
}
"""
MECHANIC = [
    (f"{HEADERS}/rules.h", r"(?<=ENGINE_REVISION )\d", "1 + "),
    (f"{HEADERS}/rules.h", r"(?<=RULE_COUNT = )\d", "1 + "),
    (f"{HEADERS}/rules.h", "Angles angles;", "double burn; "),
    ("engine/rules.c", r"{WHOLE\(max_ticks", f"{{REAL(burn), {NEXT}, 0, 0, 9}}, "),
    (f"{HEADERS}/event.h", "EVENT_TYPE_COUNT }", "EVENT_BURN, "),
    ("engine/event.c", r"};\s+const char \*const STRIKE", ', "burn"'),
    (f"{HEADERS}/world.h", "} World;", "int burns; "),
    ("engine/world.c", r"\{0}}}", f'{{"burns", offsetof(World, burns), FIELD_WHOLE, {NEXT}}}, '),
    ("engine/tick.c", r"deal_damage\(tick", BURN),
    (f"{HEADERS}/state.h", "} State;", "int burns; "),
    ("engine/state.c", r"\{0}}}", f'{{"burns", AT(burns), FIELD_WHOLE, {NEXT}}}, '),
    ("engine/state.c", r"\.tick = ", ".burns = world->burns, "),
    ("kit/botarena/_rules.py", "max_ticks: int", "burn: float = 0; "),
    ("kit/botarena/_rules.py", "NAMED_RULES: ", f"SINCE['burn'] = {NEXT}\n"),
    ("kit/botarena/_state.py", "SHAPES: ", f"FIELDS['burns'] = {NEXT}, lambda g, *_: g.tick\n"),
]
NEW_FIELDS = [
    ("arena/present/bots.c", "PUBLIC(", NEW_FIELD),
    ("arena/present/matches.c", "PUBLIC(", NEW_FIELD),
    ("arena/present/standings.c", "PUBLIC(", NEW_FIELD),
]

pytestmark = pytest.mark.xdist_group("growth")  # so that it is built once


@pytest.fixture(scope="module")
def later_program():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder)
        source.chmod(0o755)
        shutil.copy(ROOT / "CMakeLists.txt", source)
        for part in *PARTS, "bots-examples", "scripts":
            shutil.copytree(ROOT / part, source / part, ignore=lambda *_: ["node_modules"])
        for file, pattern, addition in MECHANIC:
            text = (source / file).read_text()
            at = list(re.finditer(pattern, text))[-1].start()
            (source / file).write_text(text[:at] + addition + text[at:])
        for file, old, new in NEW_FIELDS:
            text = (source / file).read_text()
            assert old in text
            (source / file).write_text(text.replace(old, new, 1))
        configure = "-G", "Ninja", "-B", "build", "-DCMAKE_BUILD_TYPE=None"
        programs = "botarena", "botarena-worker", "botarena-serve", "botarena-draw"
        for arguments in configure, ("--build", "build", "--target", *programs):
            subprocess.run(["cmake", *arguments], cwd=source, check=True, umask=0o022)
        yield source / "build/bin/botarena"


@pytest.fixture
def later(make_arena, later_program):
    arena = make_arena()
    arena.program = later_program
    return arena


def output(arena, *arguments):
    """The new fields are not in today's schema."""
    return json.loads(arena.run(*arguments, "--json").stdout)


@pytest.mark.parametrize("home", sorted(FIXTURES.glob("ledger-*")), ids=lambda path: path.name)
def test_stored_matches_still_verify_and_still_count(later, home):
    shutil.copytree(home, later.home)
    ((stored,),) = later.sql("SELECT count(*) FROM matches")
    for flags in [], ["--rerun"]:
        assert output(later, "verify", "--all", *flags)["verified"] == stored
    seasons = later.sql("SELECT json FROM seasons JOIN rule_sets ON rule_sets.id = rule_set")
    (rules,) = seasons[-1]
    same_again = "--new-season", "--seeds", 1, *later.rules(**json.loads(rules))
    for season, flags in enumerate([[], same_again], len(seasons)):
        report = output(later, "tournament", *flags)
        assert (report["played"], report["reused"]) == (0, 2)
        assert output(later, "leaderboard")["season"] == season


def test_stored_replays_still_verify(later):
    later.run("verify", *FIXTURES.glob("replays/*"))


def test_only_a_match_that_uses_the_new_rule_is_of_the_new_revision(arena, later):
    today = read_replay(arena.json("match", "rusher", "idle")["replay"])
    unused, used = (
        output(later, "match", "rusher", "idle", *later.rules(burn=burn))["replay"]
        for burn in (0, 1)
    )
    assert read_replay(unused) == today
    assert (read_replay(used)["engine_revision"], read_replay(used)["rules"]["burn"]) == (NEXT, 1)
    later.run("verify", "--all", "--rerun")


def test_a_mechanic_in_the_engine_and_the_kit_reaches_bots_replays_and_pictures(later):
    bot = later.bot(deciding("print(state.get('burns'), end=' ')"))
    plain, burnt = (
        output(later, "match", bot, "idle", *later.rules(burn=burn, starting_hp=6, max_ticks=4))
        for burn in (0, 2)
    )
    assert printed(read_replay(plain["replay"])) == "None " * 4
    replay = read_replay(burnt["replay"])
    assert printed(replay) == "0 1 2 " and not notes(replay, "faults")
    assert (replay["result"]["reason"], replay["result"]["hp"]) == ("knockout", [0, 0])
    assert {"type": "burn", "bot": "a", "damage": 2} in replay["ticks"][0]["events"]
    later.run("show", burnt["id"])
    for name in "fight.html", "fight.gif":
        later.run("export", burnt["id"], "-o", name)
    later.write("mine/.git/HEAD", "")  # so that it needs no helper
    later.run("init", "mine", *later.rules(burn=2))
    assert "burns: int" in (later.folder / "mine/__builtins__.pyi").read_text()
    replay["ticks"][1]["world"]["burns"] = 7
    later.write("changed.json", json.dumps(replay))
    refusal = later.run("verify", "changed.json", status=1)
    assert "has burns 7, and the rules give 2" in refusal.stdout + refusal.stderr


def test_a_new_field_is_private_until_a_public_form_lists_it(later):
    shutil.copytree(FIXTURES / "ledger-4", later.home)
    bots, matches = output(later, "bots")["bots"], output(later, "matches")["matches"]
    standings = output(later, "leaderboard")["standings"]
    assert all("a_new_field" in str(rows[0]) for rows in (bots, matches, standings))
    web = Web(later)
    job = web.follow(web.api("/matches", {"bot_a_id": bots[0]["id"], "bot_b_id": bots[1]["id"]}))
    paths = "leaderboard", "bots", f"bots/{bots[0]['id']}", "matches", f"matches/{matches[0]['id']}"
    public = [job, *(web.api(f"/api/{path}") for path in paths), web.crawl()]
    assert job["match"] and "a_new_field" not in str(public)
