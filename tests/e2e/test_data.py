"""No command destroys what it was meant to protect."""

import os
import shutil

import pytest

from harness import FIXTURES, ORDINARY_USER, deciding

KEEPERS = [["prune"], ["backup", "saved.db"], ["site", "public"], ["verify", "--all"]]
READERS = [["matches"], ["bots"], ["leaderboard"]]


def play(arena, count=1):
    return [arena.json("match", "rusher", "idle", "--seed", seed) for seed in range(count)]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def age(paths):
    for path in paths:
        os.utime(path, (0, 0))


def test_only_commands_that_add_something_create_a_home(arena):
    for command in KEEPERS:
        assert f"no arena at {arena.home}" in arena.error(*command, status=2)
    assert arena.json("matches") == {"total": 0, "matches": []}
    assert arena.json("bots") == {"bots": []} and arena.json("leaderboard")["standings"] == []
    arena.error("show", "abcd"), arena.error("check", "nobody")
    arena.error("retire", "nobody", status=2)
    assert os.listdir(arena.folder) == []
    arena.run("match", arena.bot(deciding("pass")), "idle")
    assert arena.json("verify", "--all")["verified"] == 1


@pytest.mark.parametrize("loss", ["removed", "emptied", "made anew"])
def test_every_command_refuses_a_lost_ledger_beside_replays(arena, loss):
    play(arena, 2)
    arena.run("backup", "saved.db")
    arena.run("tournament", "--home", "new")
    age(arena.home.rglob("*.gz"))
    ledger = arena.home / "ledger.db"
    ledger.unlink()
    if loss != "removed":
        ledger.write_bytes(b"" if loss == "emptied" else (arena.folder / "new/ledger.db").read_bytes())
    before = snapshot(arena.folder)
    for command in *KEEPERS, *READERS, ["match", "idle", "idle"], ["tournament"]:
        assert "To restore" in arena.error(*command, status=3), command
    assert snapshot(arena.folder) == before


@pytest.mark.parametrize("folder", [None, "ledger-3"])
def test_a_read_only_home_can_be_read_and_saved_and_not_changed(make_arena, folder):
    arena = make_arena(ORDINARY_USER if os.geteuid() == 0 else None)
    if folder:
        shutil.copytree(FIXTURES / folder, arena.home)
    else:
        play(arena, 3)
    for path in arena.home, *arena.home.rglob("*"):
        path.chmod(0o555)
    before = snapshot(arena.home)
    arena.run("leaderboard"), arena.run("site", "public")
    assert arena.json("verify", "--all")["verified"] == 3
    assert arena.json("backup", "saved.db")["replays"] == 3
    for command in ["prune", "--max-size", 0], ["match", "idle", "idle"]:
        assert "cannot write to the home" in arena.error(*command, status=3)
    assert snapshot(arena.home) == before
    for path in arena.home, *arena.home.rglob("*"):
        path.chmod(0o755)
