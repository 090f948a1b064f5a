"""Who can see the lines of a bot's code."""

import gzip
import os
import shutil
import subprocess

import pytest

from gitserver import TOKEN
from harness import FIXTURES, ORDINARY_USER, deciding
from ladders import make_ladder
from webclient import Web


def code_of(name):
    return deciding(f"if state.tick == 1:\n    1 / 0  # zq-{name}")


def quoted(*contents):
    text = b"".join(gzip.decompress(one) if one[:2] == b"\x1f\x8b" else one for one in contents)
    return {name for name in ("open", "closed", "pasted", "local") if f"zq-{name}".encode() in text}


def files_in(folder):
    return [path.read_bytes() for path in folder.rglob("*") if path.is_file()]


def test_pages_quote_only_public_code_and_exports_only_that_and_your_own(arena, github):
    make_ladder(arena, [], seeds=1, max_ticks=3)
    token = "--token-file", arena.write("token", f"{github.host} {TOKEN}\n"), *github.trust
    for name, owner in ("open", "ann"), ("closed", "private"):
        files = {"bot.py": code_of(name), "bot.yaml": f"name: {name}\nllm: x"}
        arena.run("submit", github.push(f"{owner}/bot", files), *token)
    arena.write("home/arena.yaml", "entries: [paste]\n")
    web = Web(arena)
    web.api("/bots", {"code": code_of("pasted"), "name": "pasted", "wait": True}, 200)
    local, short = arena.write("secret.py", code_of("local")), arena.rules(max_ticks=3)
    arena.run("match", local, "pasted", *short, "--replay=copy.json.gz")
    arena.run("tournament", local, "closed", "--name=cup", "--seeds=1", *short)
    matches = arena.json("matches", "--limit=100")["matches"]
    files = [f"/files/{one['id']}.{end}" for one in matches for end in ("json.gz", "js", "html")]
    assert quoted(*map(web.request, files), *web.crawl().values()) == {"open"}
    arena.run("site", "public")
    assert quoted(*files_in(arena.folder / "public")) == {"open"}

    def printed(*command, by="id"):
        return quoted(*(arena.run(*command, match[by]).stdout.encode() for match in matches))

    assert printed("export", "--format=json") == {"open", "local"}
    assert printed("export", "--format=html", by="replay") == {"open", "local"}
    assert quoted((arena.folder / "copy.json.gz").read_bytes()) == {"local"}
    assert printed("show", "--logs") == {"open", "closed", "pasted", "local"}
    refused = web.api("/bots", {"code": deciding("0", "x = y  # zq-pasted"), "wait": True}, 200)
    assert "zq-pasted" in refused["error"]


def test_an_earlier_releases_repository_is_private_until_a_fetch_shows_it_public(arena, github):
    url = github.push("ann/bot", {"bot.py": code_of("open"), "bot.yaml": "name: ann\nllm: x"})
    arena.run("submit", url, *github.trust)
    match = arena.json("match", "ann", "idle", *arena.rules(max_ticks=3))["id"]
    arena.sql("UPDATE sources SET visibility = 0")
    assert "zq-open" not in arena.run("export", match, "--format=json").stdout
    arena.run("tournament", "--refresh")
    assert "zq-open" in arena.run("export", match, "--format=json").stdout


def readable_by_others(*paths):
    command = ["find", *paths, "-type", "f", "-readable"]
    stranger = dict(user=ORDINARY_USER + 1, group=ORDINARY_USER + 1, extra_groups=[], cwd="/")
    return subprocess.run(command, capture_output=True, text=True, **stranger).stdout.split()


@pytest.mark.parametrize("earlier", [None, "ledger-8"])
def test_other_users_can_read_no_home_backup_or_shard(root_arena, earlier):
    arena = root_arena
    if earlier:
        shutil.copytree(FIXTURES / earlier, arena.home)
        arena.write("home/public/index.html", "a site that a web server reads")
    else:
        make_ladder(arena, ["rusher", "idle"], seeds=1, max_ticks=3)
    os.mkdir(arena.folder / "shards")
    web = Web(arena)
    web.try_out(code_of("pasted"), against=["idle"])
    arena.run("shard", "plan", "rusher", "idle", "--seeds=1")
    arena.run("shard", "play", "shards/shard-0.json"), arena.run("backup", "saved.db")
    seen = readable_by_others(arena.home, arena.folder / "shards", arena.folder / "saved.db")
    assert seen == [str(arena.home / "public/index.html")] * bool(earlier)
