"""`include:` in bot.yaml: packages and data files."""

import gzip

import pytest

from gitserver import commit, git
from harness import IDLE, SANDBOXES, deciding, notes, printed

READER = """
import glob, gzip, importlib.resources, json, os, pathlib, pkgutil
from brain import plan
import loose.part
here = pathlib.Path(__file__).resolve().parent
print(json.load(open("weights.json")), (here / "weights.json").read_text(), plan.WORD)
print(gzip.open(os.path.join(os.path.dirname(__file__), "data", "a.gz")).read(), loose.part.X)
print(glob.glob("data/*"), [p.name for p in here.glob("*.json")], os.path.getsize("weights.json"))
print(pkgutil.get_data("brain", "word.txt"))
print(importlib.resources.files("brain").joinpath("word.txt").read_text())
print(os.path.exists("notes.txt"), [files for _, _, files in os.walk("data")])
try:
    open("weights.json", "w")
except OSError as error:
    print(error.strerror)"""
SAYS = """[1] [1] é
b'zipped' 2
['data/a.gz'] ['weights.json'] 3
b'\\xc3\\xa9'
é
False [['a.gz']]
Read-only file system
"""
FILES = {
    "bot.yaml": "name: mine\nllm: x\ninclude:\n- brain/\n- loose\n- '*.json'\n- ./data/**/*.gz\n",
    "brain/__init__.py": "",
    "brain/plan.py": "from .words import WORD\n",
    "brain/words.py": "WORD = open(__file__.replace('words.py', 'word.txt')).read()\n",
    "brain/word.txt": "é",
    "loose/part.py": "X = 2\n",
    "weights.json": "[1]",
    "data/a.gz": gzip.compress(b"zipped", mtime=0),
    "data/b.txt": "",
    "notes.txt": "",
    "test_bot.py": "",
}


def source_hash(arena, bot):
    return arena.json("match", bot, "idle", *arena.rules(max_ticks=1))["bots"][0]["source_hash"]


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_bot_reads_what_it_includes_in_every_sandbox(arena, sandbox):
    replay = arena.play(deciding("pass", READER), "idle", "--sandbox", sandbox, files=FILES)
    assert (notes(replay, "faults"), printed(replay)) == ([], SAYS)


def test_an_included_folder_is_imported_from_sys_path_and_its_files_are_copied(arena):
    top = """
import os, shutil, sys
sys.path.append(os.path.join(os.path.dirname(os.path.abspath(__file__)), "lib"))
import aim, parts.gun
print(aim.X, parts.gun.X, [os.access("lib/aim.py", mode) for mode in (os.R_OK, os.W_OK)])
print(open(shutil.copy("lib/aim.py", "/tmp")).read(), shutil.copy2("lib/aim.py", "/tmp/b"))"""
    files = {"bot.yaml": "include: [lib]", "lib/aim.py": "X = 1", "lib/parts/gun.py": "X = 2"}
    replay = arena.play(deciding("pass", top), "idle", files=files)
    assert (notes(replay, "faults"), printed(replay)) == ([], "1 2 [True, False]\nX = 1 /tmp/b\n")


def test_the_hash_covers_just_what_is_named_from_a_folder_a_commit_and_the_ledger(arena):
    folder = arena.bot(deciding("pass", READER), files=FILES)
    first = source_hash(arena, folder)
    commit(folder, {"test_bot.py": "changed", "notes.txt": "changed"})
    submitted = arena.json("submit", folder)["bots"][0]
    assert first == submitted["source_hash"] == source_hash(arena, submitted["id"])
    arena.run("shard", "plan", "mine", "idle", "--seeds", 1, *arena.rules(max_ticks=2))
    arena.run("shard", "play", "shards/shard-0.json")
    assert arena.json("shard", "merge")["merged"] == 2
    arena.run("verify", "--all", "--rerun")
    arena.write("mine/weights.json", "[2]")
    assert source_hash(arena, folder) != first


@pytest.mark.parametrize("suffix", ["", "@HEAD"], ids=["folder", "commit"])
def test_check_names_what_the_bot_reaches_for_and_lacks(arena, suffix):
    top = "try:\n    open('weights.json')\n    import brain\nexcept OSError:\n    tests = 'tests'"
    files = {"weights.json": "[]", "brain/a.py": "", "tests/a.py": "", "unused.txt": ""}
    commit(arena.bot(deciding("pass", top), files=files), {})
    findings = arena.json("check", "mine" + suffix)["findings"]
    named = [(f["cause"], f["where"][-8:], f["message"].split()[0]) for f in findings]
    assert named == [
        ("not_included", "bot.py:3", "brain"),
        ("not_included", "bot.py:2", "weights.json"),
    ]


MISTAKES = {
    "weihgts.json": "includes 'weihgts.json', and no",
    "[../secret]": "bot.yaml:1: '../secret' in include must be inside",
    "{a: b}": "bot.yaml:1: 'include' must be a list",
    "link": "is a symlink",
    "big": "limit of 1 MiB",
    "many": "limit of 256 files",
}


@pytest.mark.parametrize("include", MISTAKES)
def test_a_mistake_in_include_is_named(arena, include):
    files = {"big": "x" * 2**20, **{f"many/{n}": "" for n in range(256)}}
    folder = arena.bot(IDLE, files={"bot.yaml": f"include: {include}", **files})
    (folder / "link").symlink_to("big")
    commit(folder, {})
    for bot in "mine", "mine@HEAD":
        assert MISTAKES[include] in arena.error("check", bot)


def test_a_tree_with_one_path_twice_is_the_bots_fault(arena):
    folder = arena.bot(IDLE, files={"bot.yaml": "name: a\nllm: b\ninclude: data", "data/a": ""})
    commit(folder, {})
    listing = git(folder, "ls-tree", "HEAD").splitlines()
    tree = git(folder, "mktree", input="\n".join([*listing, listing[-1]]).encode())
    git(folder, "update-ref", "HEAD", git(folder, "commit-tree", tree, "-m", "twice"))
    assert "two files at data/a" in arena.error("submit", folder)
