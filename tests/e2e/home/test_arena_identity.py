"""No arena replaces another's backup or site, and a mistake leaves nothing behind."""

import contextlib
import json
import shutil
import signal
import sqlite3

import pytest

from harness import FIXTURES, wait_for
from ladders import enter, make_ladder, slowed

ENTRIES = "tournament", "rusher", "idle", "--no-fight"


def as_released(arena):
    """Takes the identity out of its backup and its site."""
    with contextlib.closing(sqlite3.connect(arena.folder / "saved.db")) as backup:
        backup.execute("DROP TABLE arena")
    manifest = arena.folder / "public/.botarena-site.json"
    files = json.loads(manifest.read_text())
    del files[".botarena-arena"]
    manifest.write_text(json.dumps(files))


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("event", [ENTRIES, ("tournament", "rusher", "idle", "--seeds=1")])
def test_a_backup_and_a_site_belong_to_their_arena(arena, event, released):
    commands = ("backup", "saved.db"), ("site", "public")
    arena.run(*event, "--name=Deadline")
    arena.run(*event, "--name=Other", "--home=other")
    for command in commands:
        arena.run(*command)
    if released:
        as_released(arena)
    before = {path: path.read_bytes() for path in arena.folder.glob("public/*/*.*")}
    for command in commands:
        assert "--force" in arena.error(*command, "--home=other", status=2)
    assert before == {path: path.read_bytes() for path in arena.folder.glob("public/*/*.*")}
    for command in commands:
        arena.run(*command)
        arena.run(*command, "--home=other", "--force")
        arena.error(*command, status=2)


def test_a_restored_ledger_of_an_earlier_release_is_still_the_same_arena(arena):
    for home in "first", "second":
        shutil.copytree(FIXTURES / "ledger-6", arena.folder / home)
        arena.run("site", "public", "--replays=0", "--home", home)
        arena.run("backup", "saved.db", "--home", home)


@pytest.mark.parametrize(
    "command, status",
    [
        (["tournament", "--entrants=Cup"], 1),
        (["tournament", "rusher", "nobody"], 1),
        (["match", "rusher", "nobody"], 1),
        (["submit", "nowhere"], 1),
        (["shard", "merge", "nowhere"], 1),
        (["serve", "--listen=nowhere"], 2),
        (["serve", "--demo", "--listen=nowhere"], 2),
    ],
)
def test_a_command_that_fails_leaves_no_new_home(arena, command, status):
    arena.run(*command, "--home=new/typo", status=status)
    assert not (arena.folder / "new").exists()
    arena.home.mkdir()
    arena.run(*command, status=status)
    assert list(arena.home.iterdir()) == []


def test_a_backup_after_a_large_prune_keeps_the_one_before(arena):
    arena.run("tournament", "rusher", "idle", "--seeds=2")
    arena.run("backup", "saved.db")
    before = (arena.folder / "saved.db").read_bytes()
    arena.run("prune", "--max-size=0")
    assert "4 replays of the earlier backup" in arena.run("backup", "saved.db", "-q").stderr
    assert arena.json("backup", "saved.db")["set_aside"] is None
    assert (arena.folder / "saved.db.before-prune").read_bytes() == before


def test_repeating_a_killed_new_season_starts_no_other(arena):
    make_ladder(arena, ["idle"])
    enter(arena, "rusher", extra=slowed(seconds=0.02))
    command = "tournament", "--new-season", "--seeds=2", *arena.rules(max_ticks=20)
    process = arena.start(*command)
    wait_for(lambda: arena.sql("SELECT count(*) FROM seasons") == [(2,)])
    process.send_signal(signal.SIGKILL), process.wait()
    assert "season 2 goes on" in arena.run(*command).stderr
    arena.run(*command, "--max-time=0")
    arena.run(*command, "--max-time=0")
    assert arena.json("leaderboard")["season"] == 4
