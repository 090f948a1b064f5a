"""A build with changes that a later release might make: a new rule, and new fields in --json."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness import FIXTURES, ROOT, read_replay
from webclient import Web

PARTS = "cmake engine support sandbox replay arena kit packaging schema bots-examples".split()
NEW_FIELD = """#include <jansson.h>
static json_t *grown(json_t *object) {
    json_object_set_new(object, "a_new_field", json_string("a_new_field"));
    return object;
}
#define json_pack(...) grown(json_pack(__VA_ARGS__))
#include"""
CHANGES = [
    ("engine/include/engine/rules.h", "ENGINE_REVISION 1", "ENGINE_REVISION 2"),
    ("engine/include/engine/rules.h", "RULE_COUNT = ", "RULE_COUNT = 1 + "),
    ("engine/include/engine/rules.h", "Angles angles;", "double healing; Angles angles;"),
    ("engine/rules.c", "{WHOLE(max_ticks),", "{REAL(healing), 2, 0, 0, 9}, {WHOLE(max_ticks),"),
    ("kit/botarena/__init__.py", "max_ticks: int", "healing: float = 0; max_ticks: int"),
    ("arena/present/bots.c", "#include", NEW_FIELD),
    ("arena/present/matches.c", "#include", NEW_FIELD),
    ("arena/present/standings.c", "#include", NEW_FIELD),
]

pytestmark = pytest.mark.xdist_group("growth")  # so that it is built once


@pytest.fixture(scope="module")
def later_program():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder)
        source.chmod(0o755)
        shutil.copy(ROOT / "CMakeLists.txt", source)
        for part in PARTS:
            shutil.copytree(ROOT / part, source / part)
        for file, old, new in CHANGES:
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
        output(later, "match", "rusher", "idle", *later.rules(healing=healing))["replay"]
        for healing in (0, 1)
    )
    assert read_replay(unused) == today
    assert (read_replay(used)["engine_revision"], read_replay(used)["rules"]["healing"]) == (2, 1)
    later.run("verify", "--all", "--rerun")


def test_a_new_field_is_private_until_a_public_form_lists_it(later):
    shutil.copytree(FIXTURES / "ledger-4", later.home)
    bots, matches = output(later, "bots")["bots"], output(later, "matches")["matches"]
    standings = output(later, "leaderboard")["standings"]
    assert all("a_new_field" in rows[0] for rows in (bots, matches, standings))
    web = Web(later)
    job = web.follow(web.api("/matches", {"bot_a_id": bots[0]["id"], "bot_b_id": bots[1]["id"]}))
    paths = "leaderboard", "bots", f"bots/{bots[0]['id']}", "matches", f"matches/{matches[0]['id']}"
    public = [job, *(web.api(f"/api/{path}") for path in paths), web.crawl()]
    assert job["match"] and "a_new_field" not in str(public)
