"""Fetching from a host that throttles, fails and has links of many kinds."""

import http.server
import os
import random
import shutil
import ssl
import threading

import pytest

from gitserver import OUTAGES, THROTTLING, Trouble, commit, git
from harness import IDLE, ORDINARY_USER, wait_for
from ladders import example_files, make_ladder
from webclient import Web

GOOD = {"bot.py": IDLE, "bot.yaml": "name: Mine\nllm: some model\n"}
TROUBLES = THROTTLING | OUTAGES


def name_played(arena, github, url, *flags):
    match = arena.json("match", url, "idle", *arena.rules(max_ticks=1), *github.trust, *flags)
    return match["bots"][0]["name"]


@pytest.mark.parametrize("trouble", TROUBLES)
def test_trouble_that_passes_is_waited_out(arena, github, trouble):
    url = github.push("ann/bot", GOOD)
    github.troubles += [TROUBLES[trouble]]
    assert name_played(arena, github, url) == "Mine" and github.troubles == []


def test_trouble_that_lasts_is_the_hosts_after_a_few_tries_with_growing_pauses(arena, github):
    url = github.push("ann/bot", GOOD)
    github.troubles += [THROTTLING["401 on the POST"]] * 99
    message = arena.error("submit", url, *github.trust, status=3)
    assert "limiting downloads" in message and "try again later" in message
    times = [request.time for request in github.requests if request.method == "POST"]
    assert len(times) == 4 and all(times[n + 1] - times[n] >= 2**n / 2 for n in range(3))


def test_retry_after_is_kept_to(arena, github):
    url = github.push("ann/bot", GOOD)
    github.troubles += [Trouble("GET", 429, [("Retry-After", 2)])]
    assert name_played(arena, github, url) == "Mine"
    assert github.requests[1].time - github.requests[0].time >= 2
    github.requests.clear()
    github.troubles += [Trouble("GET", 503, [("Retry-After", 3600)])]
    assert "in 3600 s" in arena.error("submit", url, *github.trust, status=3)
    assert len(github.requests) == 1


def test_fetches_that_are_told_to_wait_leave_their_places_to_others(arena, github):
    web = Web(arena, github=github)
    github.troubles += [Trouble("GET", 429, [("Retry-After", 59)])] * 4
    waiting = [web.api("/bots", {"repo_url": github.push(f"o{n}/bot", GOOD)}) for n in range(4)]
    wait_for(lambda: not github.troubles)
    assert web.submit(github.push("ann/bot", GOOD))["state"] == "done"
    assert {web.api(f"/api/jobs/{job['id']}")["state"] for job in waiting} == {"fetching"}


def test_githubs_own_reason_is_passed_on(arena, github):
    headers = [("Retry-After", 3600), ("X-GitHub-Edge-Message", "Too many from this network")]
    github.troubles += [Trouble("GET", 403, headers)]
    url = github.push("ann/bot", GOOD)
    assert "Too many from this network" in arena.error("submit", url, *github.trust, status=3)


def test_a_tags_page_plays_that_tag(arena, github):
    url = github.push("ann/bot", GOOD)
    git(github.root / "ann/bot", "tag", "--annotate", "--message=first", "release/v1")
    github.push("ann/bot", example_files("rusher"))
    for page in "tree/release/v1", "releases/tag/release/v1", "blob/release/v1/bot.py":
        assert name_played(arena, github, f"{url}/{page}") == "Mine"
    assert name_played(arena, github, f"{url}/issues") == "rusher"
    assert "follows a branch" in arena.error("submit", f"{url}/tree/release/v1", *github.trust)


def test_the_web_says_to_try_again_later_and_not_to_mend_the_bot(arena, github):
    web = Web(arena, github=github)
    github.troubles += [Trouble("GET", 429, [("Retry-After", 3600)])]
    job = web.submit(github.push("ann/bot", GOOD))
    assert job["try_later"] and "try again later" in job["error"]
    assert b"Fix that error" not in web.request(f"/jobs/{job['id']}")
    web.stop()
    assert "HTTP 429" in web.process.stderr.read()


def test_an_event_is_not_saved_without_an_entrant_whose_host_was_busy(arena, github):
    entrants = "rusher", "sniper", github.push("ann/bot", GOOD)
    event = "tournament", *entrants, "--seeds=1", "--name=Cup", *github.trust
    github.troubles += [Trouble("GET", 429, [("Retry-After", 3600)])]
    assert arena.json(*event, status=3)["played"] == 2
    arena.error("leaderboard", "--event=Cup")
    assert arena.json(*event)["played"] == 4
    assert len(arena.json("leaderboard", "--event=Cup")["standings"]) == 3


class Proxy(http.server.BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.send_error(407)

    def log_message(self, *arguments):
        pass


def test_a_proxy_that_refuses_is_named(arena, github):
    with http.server.HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        arena.environment["https_proxy"] = f"http://127.0.0.1:{proxy.server_port}"
        message = arena.error("submit", github.push("ann/bot", GOOD), *github.trust, status=3)
        proxy.shutdown()
    assert "proxy" in message and "407" in message and github.requests == []


def test_a_repository_that_was_taken_down_is_not_called_private(arena, github):
    assert "taken the repository down" in arena.error(
        "submit", github.url("blocked/bot"), *github.trust
    )


def test_a_ca_file_adds_to_the_systems_authorities(make_arena, arena, github, certificates):
    user = make_arena(ORDINARY_USER if os.geteuid() == 0 else None)
    url, ours = github.push("ann/bot", GOOD), (certificates / "ca.pem").read_text()
    bundle = "/etc/ssl/certs/ca-certificates.crt"
    other = user.write("other.pem", open(bundle).read().partition("-----END")[0])
    other.write_text(other.read_text() + "-----END CERTIFICATE-----\n")
    system = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", user.write("ours.pem", ours), bundle]
    user.run("submit", url, "--ca-file", other, before=system)
    user.run("submit", url, "--ca-file", user.write("ours.der", ssl.PEM_cert_to_DER_cert(ours)))
    assert "no certificate" in user.error("submit", url, "--ca-file", user.write("x.pem", "x"))


def test_history_is_not_downloaded_unless_a_short_commit_needs_it(arena, github):
    folder = github.root / "ann/bot"
    git(arena.folder, "init", "--quiet", "--initial-branch=main", folder)
    git(folder, "config", "core.compression", "0")
    commit(folder, {name: random.Random(name).randbytes(26 << 20) for name in "ab"})
    (folder / "a").unlink(), (folder / "b").unlink()
    older, url = commit(folder, GOOD), github.push("ann/bot", example_files("rusher"))
    assert name_played(arena, github, url) == "rusher"
    assert name_played(arena, github, f"{url}@{older}") == "Mine"
    assert "all 40 digits" in arena.error("check", f"{url}@{older[:9]}", *github.trust)


def test_a_link_to_a_commit_plays_exactly_that_commit(arena, github):
    older = commit(github.root / "ann/bot", GOOD)
    git(github.root / "ann/bot", "tag", "--annotate", "--message=first", "v1")
    url = github.push("ann/bot", example_files("rusher"))
    git(github.root / "ann/bot", "branch", older[:8])
    git(github.root / "ann/bot", "update-ref", f"refs/heads/{older}", "main")
    git(github.root / "ann/bot", "tag", "20250101", "v1^{}")
    for ending in (
        *(f"{mark}{older}" for mark in ("@", "#", ".git@", "/commit/", "/tree/", "/src/commit/")),
        *(f"@{older[:8]}", f"@{older.upper()}", f"/blob/{older}/bot.py", "@v1"),
        *("@20250101", f"/tree/main#{older}"),
    ):
        assert name_played(arena, github, url + ending) == "Mine", ending
    pinned = f"{url}@{older}"
    assert arena.json("practice", pinned, "--against=idle", *github.trust)["name"] == "Mine"
    report = arena.json("tournament", pinned, url, "--seeds=1", *github.trust)
    assert [row["name"] for row in report["standings"]] == ["rusher", "Mine"]
    for missing in "f" * 40, "f" * 7:
        assert "has no commit" in arena.error("check", f"{url}@{missing}", *github.trust)
    assert "7 to 40 digits" in arena.error("check", f"{url}#2bca7e", *github.trust)
    assert "no branch or tag 'v2'" in arena.error("check", f"{url}@v2", *github.trust)


def test_the_ladder_takes_no_link_to_a_commit(arena, github):
    head, url = commit(github.root / "ann/bot", GOOD), github.url("ann/bot")
    for ending in f"#{head}", f"/blob/{head}/bot.py":
        assert "follows a branch" in arena.error("submit", url + ending, *github.trust)
    web = Web(arena, github=github)
    assert "follows a branch" in web.api("/bots", {"repo_url": f"{url}@{head}"}, 400)["error"]
    assert "follows a branch" in web.submit(f"{url}/tree/{head}")["error"]


def test_every_hosts_link_to_a_branch_is_that_branch(arena, github):
    url = github.push("ann/bot", GOOD, branch="trunk")
    endings = "tree/HEAD", "tree/refs/heads/trunk", "blob/HEAD/bot.py", "raw/trunk/bot.py"
    urls = [f"{url}/{end}" for end in (*endings, "src/branch/trunk", "src/branch/trunk/bot.py")]
    bots = arena.json("submit", *urls, "--no-fight", *github.trust)["bots"]
    assert {(bot["id"], bot["branch"]) for bot in bots} == {(bots[0]["id"], "trunk")}
    assert "must be https://" in arena.error("submit", url.replace("://", "//"))


def test_a_repository_in_a_newer_format_is_not_told_to_run_git_init(arena, github):
    folder = github.root / "ann/bot"
    git(arena.folder, "init", "--quiet", "--initial-branch=main", "--object-format=sha256", folder)
    assert "SHA-256" in arena.error("submit", github.push("ann/bot", GOOD), *github.trust)
    assert "SHA-256" in arena.error("submit", folder)
    shutil.rmtree(folder)
    commit(folder, GOOD)
    with open(folder / ".git/config", "a") as config:
        config.write("[core]\nrepositoryformatversion = 1\n[extensions]\nrefstorage = reftable\n")
    assert "reftable" in arena.error("submit", folder)


def enter_many(arena, github, count):
    make_ladder(arena, [], seeds=1, max_ticks=1)
    urls = [github.push(f"ann/b{number}", GOOD) for number in range(count)]
    arena.run("submit", *urls, "--no-fight", *github.trust)
    github.requests.clear()


def test_refresh_downloads_only_what_moved_and_asks_for_several_at_once(arena, github):
    enter_many(arena, github, 6)
    github.push("ann/b3", example_files("rusher"))
    github.delay = 3
    assert arena.json("tournament", "--refresh")["problems"] == []
    posts = [request.path for request in github.requests if request.method == "POST"]
    assert posts == ["/ann/b3/git-upload-pack"] and "rusher" in arena.run("bots").stdout
    assert github.most_at_once == 6


@pytest.mark.parametrize("code", ["def decide(:", "#" * (2 << 20)], ids=["no load", "too large"])
def test_refresh_downloads_a_broken_commit_once_a_week(arena, github, code):
    def refresh():
        github.requests.clear()
        problems = arena.json("tournament", "--refresh")["problems"]
        return len(problems), sum(request.method == "POST" for request in github.requests)

    enter_many(arena, github, 1)
    github.push("ann/b0", {"bot.py": code})
    assert [refresh(), refresh()] == [(1, 1), (1, 0)]
    arena.sql_script("UPDATE bots SET broken_at = broken_at - 8 * 86400")
    assert [refresh(), refresh()] == [(1, 1), (1, 0)]
    github.push("ann/b0", example_files("rusher"))
    assert [refresh(), refresh()] == [(0, 1), (0, 0)]


@pytest.mark.soak
def test_refresh_leaves_a_host_alone_once_it_keeps_refusing(arena, github):
    enter_many(arena, github, 20)
    github.troubles += [Trouble("GET", 429, [("Retry-After", 3600)])] * 99
    problems = arena.json("tournament", "--refresh", status=3)["problems"]
    assert len(github.requests) == 15 and problems[-1].startswith("5 more bots keep")


def test_a_roster_is_fetched_as_a_refresh_is(arena, github):
    enter_many(arena, github, 20)
    rows = [github.url(f"ann/b{number}") for number in range(20)]
    following = "submit", "--from", arena.write("roster", "\n".join(rows)), "--no-fight"
    github.push("ann/b3", example_files("rusher"))
    github.delay = 1
    assert [row["row"] for row in arena.json(*following, *github.trust)["rows"]] == rows
    posts = [request.path for request in github.requests if request.method == "POST"]
    assert posts == ["/ann/b3/git-upload-pack"] and github.most_at_once > 1
    github.requests.clear()
    github.troubles += [Trouble("GET", 429, [("Retry-After", 3600)])] * 99
    followed = arena.json(*following, *github.trust)
    assert all(row["try_later"] for row in followed["rows"]) and not followed["withdrawn"]
    assert len(github.requests) == 15
