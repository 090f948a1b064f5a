"""submit, bots and retire, against a real git server."""

import random
import shutil

import pytest

from gitserver import commit, git
from harness import IDLE, deciding, wait_for
from ladders import enter, example_files, make_ladder

YAML = "name: Mine\nllm: some model\n"
GOOD = {"bot.py": IDLE, "bot.yaml": YAML}


def submit(arena, github, url, *flags):
    return arena.json("submit", url, *github.trust, *flags)["bots"][0]


def refused(arena, github, url, *flags, status=1):
    """Give the message, having checked that the ledger is as it was and nothing is left."""
    arena.run("tournament", "--max-time", 0)
    before = (arena.home / "ledger.db").read_bytes()
    message = arena.error("submit", url, *github.trust, *flags, status=status)
    assert (arena.home / "ledger.db").read_bytes() == before
    assert not list(arena.folder.glob("botarena-fetch-*")) and not list(arena.home.rglob("*.gz"))
    return message


def test_a_submission_is_pinned_ranked_and_shown_with_its_best_replays(arena, github):
    make_ladder(arena, ["idle"] * 10, seeds=3)
    url = github.push("ann/bot", example_files("rusher", "Rush"))
    bot = submit(arena, github, url)
    assert bot["commit"] == git(github.root / "ann/bot", "rev-parse", "HEAD")
    assert (bot["status"], bot["branch"], bot["owner"]) == ("new", "main", "ann")
    assert bot["played"] == 8 * 2 * 2 and len(bot["best"]) == 3
    assert (bot["standing"]["rank"], bot["standing"]["wins"], bot["competitors"]) == (1, 32, 11)
    text = arena.run("submit", url, *github.trust).stdout
    assert "No change" in text and "Provisional rank 1 of 11" in text
    assert bot["best"][0]["id"] in text
    assert arena.json("tournament")["reused"] == 32


def test_all_forms_of_a_url_are_one_bot(arena, github):
    url = github.push("ann/bot", GOOD, branch="trunk")
    forms = [
        url,
        f"{url}.git",
        f"{github.host}/Ann/BOT/",
        f"{url}/tree/trunk?tab=x#y",
        f"{url}/blob/trunk/bot.py",
    ]
    bots = [submit(arena, github, form, "--no-fight") for form in forms]
    assert len({bot["id"] for bot in bots}) == 1 and bots[-1]["versions"] == 1


def test_a_branch_is_a_bot_of_its_own_and_may_hold_a_slash(arena, github):
    url = github.push("ann/bot", GOOD)
    github.push("ann/bot", {"bot.py": IDLE + "#"}, branch="try/fast")
    git(github.root / "ann/bot", "tag", "v1")
    forms = [[url], [url, "--branch", "try/fast"], [f"{url}/blob/try/fast/bot.py"]]
    main, branch, again = (submit(arena, github, *form, "--no-fight") for form in forms)
    assert main["id"] != branch["id"] == again["id"] and again["branch"] == "try/fast"
    assert "no branch 'v1'. The branches are: main, try/fast" in refused(
        arena, github, url, "--branch", "v1"
    )
    assert "subfolder (src)" in refused(arena, github, f"{url}/tree/try/fast/src")


def test_new_code_is_a_version_and_a_new_name_is_not(arena, github):
    url = github.push("ann/bot", GOOD)
    first = submit(arena, github, url)
    arena.run("match", first["id"], "rusher")
    github.push("ann/bot", {"bot.yaml": "name: Renamed\nllm: x\n", "README": "hello"})
    renamed = submit(arena, github, url)
    github.push("ann/bot", {"aid.py": ""})
    updated = submit(arena, github, url)
    assert (renamed["status"], renamed["name"], renamed["versions"]) == ("unchanged", "Renamed", 1)
    assert (updated["status"], updated["id"], updated["versions"]) == ("updated", first["id"], 2)
    assert arena.json("matches", "--bot", url)["total"] == 1


def test_a_fork_with_the_same_code_is_the_same_competitor(arena, github):
    original = submit(arena, github, github.push("zed/bot", GOOD))
    fork = submit(arena, github, github.push("ann/bot", GOOD | {"bot.yaml": "name: F\nllm: x"}))
    assert fork["same_code_as"] == original["id"] and fork["played"] == 0
    assert [row["id"] for row in arena.json("leaderboard")["standings"]] == [original["id"]]
    assert "Did you mean 'zed'?" in arena.run("retire", "--owner", "zedd").stderr
    arena.run("retire", "--owner", "ZED")
    assert [row["id"] for row in arena.json("leaderboard")["standings"]] == [fork["id"]]


def test_submitting_restores_a_retired_bot_but_not_a_retired_owner(arena):
    commit(arena.folder / "mine", GOOD)
    arena.run("submit", "mine")
    arena.run("retire", "Mine")
    assert "is back on the ladder" in arena.run("submit", "mine").stdout
    arena.run("retire", "--owner", "local")
    assert "retire --undo --owner local" in arena.error("submit", "mine")
    assert arena.json("leaderboard")["standings"] == []


def test_namesakes_are_told_apart_and_their_name_is_ambiguous(arena, github):
    ids = [
        submit(arena, github, github.push(f"{owner}/bot", GOOD | {"aid.py": f"#{owner}"}))["id"]
        for owner in ("ann", "bob")
    ]
    for command in ["leaderboard"], ["bots"], ["matches"], ["tournament"]:
        text = arena.run(*command).stdout
        assert all(id in text for id in ids), text
    for command in ["match", "Mine", "idle"], ["retire", "Mine"], ["matches", "--bot", "Mine"]:
        message = arena.error(*command)
        assert "ambiguous" in message and all(id in message for id in ids)
    arena.run("retire", ids[0])
    assert arena.json("match", "mine", "idle")["bots"][0]["id"] == ids[1]


def test_a_url_is_a_bot_for_other_commands(arena, github):
    url = github.push("ann/bot", example_files("rusher", "Rush"))
    assert arena.json("match", url, "idle", *github.trust)["bots"][0]["name"] == "Rush"
    assert arena.json("bots") == {"bots": []}


def test_control_characters_never_reach_the_terminal(arena):
    commit(arena.folder / "evil", {"bot.py": IDLE, "bot.yaml": 'name: "\\e[2J\\x9b"\nllm: "\\a"'})
    enter(arena, "rusher")
    commands = [["submit", "evil"], ["bots"], ["leaderboard"], ["tournament", "--csv"], ["matches"]]
    for command in commands:
        assert not set(arena.run(*command).stdout) & set("\033\x9b\a")


BAD_FILES = {
    "no bot": ({"main.py": IDLE, "bot.yaml": YAML}, "has no bot.py"),
    "subfolder": ({"src/bot.py": IDLE, "bot.yaml": YAML}, "as src/bot.py: move it to the top\n"),
    "lfs": (GOOD | {"bot.py": "version https://git-lfs.github.com/spec/v1\n"}, "LFS pointer"),
    "no yaml": ({"bot.py": IDLE}, "there is no bot.yaml"),
    "no name": (GOOD | {"bot.yaml": "llm: x\n"}, "has no 'name'"),
    "unseen name": (GOOD | {"bot.yaml": "name: \u200b\nllm: x\n"}, "has no 'name'"),
    "near miss": (GOOD | {"bot.yaml": "name: x\nllm_author: y\n"}, "It has 'llm_author'"),
    "syntax": (GOOD | {"bot.py": "\nif"}, "bot.py:2: SyntaxError"),
    "faults": (GOOD | {"bot.py": deciding("1 / 0")}, "faults on every tick: bot.py:2: ZeroDiv"),
    "large bot": (GOOD | {"bot.py": IDLE + "#" * 2**20}, "limit of 1 MiB"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_repository_gets_its_own_message(arena, github, case):
    files, words = BAD_FILES[case]
    assert words in refused(arena, github, github.push("ann/bot", files))


def test_missing_private_empty_and_linked_repositories(arena, github):
    assert "missing or private" in refused(arena, github, github.url("ann/nothing"))
    assert "missing or private" in refused(arena, github, github.url("private/bot"))
    git(arena.folder, "init", "--quiet", "--initial-branch=main", github.root / "ann/bot")
    assert "is empty" in refused(arena, github, github.url("ann/bot"))
    (github.root / "ann/bot/bot.py").symlink_to("bot.yaml")
    assert "is a symlink" in refused(arena, github, github.push("ann/bot", {"bot.yaml": YAML}))
    assert "not the top of a git repository" in refused(arena, github, arena.bot(IDLE))


def test_a_repository_past_50_mib_is_refused(arena, github):
    git(arena.folder, "init", "--quiet", "--initial-branch=main", github.root / "ann/bot")
    git(github.root / "ann/bot", "config", "core.compression", "0")
    noise = {name: random.Random(name).randbytes(26 << 20) for name in "ab"}
    assert "larger than the limit" in refused(arena, github, github.push("ann/bot", GOOD | noise))


def test_an_object_that_inflates_hugely_is_refused(arena, github):
    assert "inflates" in refused(arena, github, github.push("ann/bot", {"0": bytes(51 << 20)}))


@pytest.mark.soak
def test_a_repository_past_100000_objects_is_refused(arena, github):
    url = github.push("ann/bot", GOOD)
    files = "".join(f"M 644 inline {n // 400}/{n}\ndata 6\n{n:06}\n" for n in range(100_000))
    head = "commit refs/heads/main\ncommitter t <t> 0 +0000\ndata 0\nfrom refs/heads/main^0\n"
    git(github.root / "ann/bot", "fast-import", "--quiet", input=(head + files).encode())
    assert "100,000 objects" in refused(arena, github, url)


@pytest.mark.soak
def test_a_stalled_server_is_given_up_on(arena, github):
    assert "stalled" in refused(arena, github, github.url("stalled/bot"), status=3)


def test_a_killed_fetch_leaves_nothing(arena, github):
    process = arena.start("submit", github.url("stalled/bot"), *github.trust)
    wait_for(lambda: github.requests)
    assert list(arena.folder.glob("botarena-fetch-*"))
    process.kill()
    wait_for(lambda: not list(arena.folder.glob("botarena-fetch-*")), seconds=20)


def test_only_a_trusted_server_and_a_redirect_within_its_host_are_followed(arena, github):
    url = github.push("ann/bot", GOOD)
    assert "not trusted" in arena.error("submit", url, status=3)
    assert "redirects elsewhere" in refused(arena, github, github.url("elsewhere/bot"))
    assert submit(arena, github, github.url("moved/bot"))["name"] == "Mine"
    assert {request.host for request in github.requests} == {github.host}


def test_the_users_git_settings_and_credentials_are_not_used(arena, github):
    url = github.push("ann/bot", GOOD)
    arena.environment["HOME"] = str(arena.folder)
    arena.write(".git-credentials", f"https://me:secret@{github.host}\n")
    arena.write(
        ".gitconfig",
        f'[credential]\nhelper = store\n[url "{url}"]\ninsteadOf = {github.url("private/bot")}\n',
    )
    assert "missing or private" in refused(arena, github, github.url("private/bot"))
    assert {request.authorization for request in github.requests} == {None}


def test_one_bad_url_does_not_stop_the_others(arena, github):
    urls = github.url("ann/nothing"), github.push("ann/bot", GOOD)
    report = arena.json("submit", *urls, *github.trust, status=1)
    assert len(report["bots"]) == len(report["problems"]) == 1


def test_refresh_takes_new_code_and_keeps_the_last_good_version_of_the_rest(arena, github):
    make_ladder(arena, [])
    for name in "idle", "rusher", "sniper":
        submit(arena, github, github.push(f"ann/{name}", example_files(name)))
    github.push("ann/idle", example_files("turtle"))
    github.push("ann/rusher", {"bot.py": "def ("})
    shutil.rmtree(github.root / "ann/sniper")
    run = arena.run("tournament", "--refresh", "--quiet")
    assert run.stdout == "" and run.stderr.count("keeps its last good version") == 2
    standings = arena.json("leaderboard")["standings"]
    assert {row["name"] for row in standings} == {"turtle", "rusher", "sniper"}
    assert all(row["wins"] + row["draws"] + row["losses"] == 8 for row in standings)


def test_a_name_cannot_pass_for_another_bots_label(arena):
    victim = enter(arena, "idle")
    name = f"idle #{victim['id']}"
    commit(arena.folder / "mimic", {"bot.py": IDLE, "bot.yaml": f"name: '{name}'\nllm: x"})
    mimic = arena.json("submit", "mimic")["bots"][0]
    assert mimic["label"] == f"{name} #{mimic['id']}"
    assert arena.json("retire", mimic["label"])["retired"][0]["id"] == mimic["id"]
