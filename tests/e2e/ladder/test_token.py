"""--token-file: for one host, and for nobody else's eyes."""

import base64
import shutil

import psutil
import pytest

from gitserver import THROTTLING, TOKEN, GitServer, Trouble
from harness import IDLE, deciding, wait_for
from ladders import make_ladder
from webclient import Web

GOOD = {"bot.py": IDLE, "bot.yaml": "name: Mine\nllm: some model\n"}
CODED = base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()


@pytest.fixture
def token(arena, github):
    return "--token-file", arena.write("token", f"{github.host} {TOKEN}\n"), *github.trust


def holds_token(text):
    return TOKEN in text or CODED in text


def test_a_token_reads_a_private_repository_and_is_stored_nowhere(arena, github, token):
    make_ladder(arena, ["idle"], seeds=1, max_ticks=2)
    spy = deciding("print(os.environ, sys.argv, sys.orig_argv)", "import os, sys")
    url = github.push("private/bot", GOOD | {"bot.py": spy})
    assert "missing or private" in arena.error("submit", url, *github.trust)
    runs = [arena.run("submit", url, *token), arena.run("match", url, "idle", *token)]
    github.push("private/bot", {"bot.yaml": "name: Renamed\nllm: x"})
    runs += [arena.run("tournament", "--refresh", *token), arena.run("site", "public")]
    assert "Renamed" in runs[2].stdout
    runs += [arena.run("show", match["id"], "--logs") for match in arena.json("matches")["matches"]]
    stored = [path.read_bytes() for path in arena.home.rglob("*") if path.is_file()]
    assert not holds_token(str(runs) + str(stored))


def test_a_token_is_in_no_process_list(arena, github, token):
    process = arena.start("submit", github.url("stalled/bot"), *token)
    wait_for(lambda: github.requests)
    family = psutil.Process(process.pid).children(recursive=True)
    assert len(family) == 2 and github.requests[0].authorization == f"Basic {CODED}"
    assert not holds_token(str([(member.cmdline(), member.environ()) for member in family]))


def test_a_token_goes_to_no_other_host(arena, github, certificates, token):
    other = GitServer(arena.folder / "other", certificates)
    arena.run("submit", other.push("ann/bot", GOOD), *token)
    other.stop()
    assert {request.authorization for request in other.requests} == {None}
    assert "redirects elsewhere" in arena.error("submit", github.url("elsewhere/bot"), *token)
    assert {request.host for request in github.requests} == {github.host}


def test_a_token_can_be_throttled_too_or_lack_the_right(arena, github, token):
    url = github.push("ann/bot", GOOD)
    github.troubles += [Trouble("GET", 403, [("Retry-After", 1)]), Trouble("POST", 403)]
    arena.run("submit", url, *token)
    github.troubles += [Trouble("GET", 403, body=b"Write access to repository not granted.")]
    assert "that the token may read it" in arena.error("submit", url, *token)


def test_a_token_follows_a_renamed_repository(arena, github, token):
    github.push("ann/bot", GOOD)
    arena.run("submit", github.url("moved/bot"), *token)
    *fetch, whether_public = (request.authorization for request in github.requests)
    assert set(fetch) == {f"Basic {CODED}"} and whether_public is None


def test_on_the_web_a_token_gets_past_throttling_and_opens_nothing_private(arena, github, token):
    web = Web(arena, *token, github=github)
    github.troubles += [THROTTLING["401 on the POST"]] * 99
    assert web.submit(github.push("ann/bot", GOOD))["state"] == "done"
    github.requests.clear()
    assert "missing or private" in web.submit(github.push("private/bot", GOOD))["error"]
    assert {request.authorization for request in github.requests} == {None}


def test_a_strangers_url_that_turns_private_is_not_refreshed_with_the_token(arena, github, token):
    assert Web(arena, github=github).submit(github.push("ann/bot", GOOD))["state"] == "done"
    url = github.push("private/bot", GOOD | {"bot.yaml": "name: Secret\nllm: x"})
    shutil.rmtree(github.root / "ann")
    arena.sql("UPDATE bots SET url = ?, repository = ?", url, url.removeprefix("https://"))
    assert "missing or private" in arena.run("tournament", "--refresh", *token).stderr
    assert "Secret" not in arena.run("bots").stdout
    arena.run("submit", url, *token)  # the operator's own choice
    assert arena.json("tournament", "--refresh", *token)["problems"] == []


@pytest.mark.parametrize(
    "form", ["\ufeff{}\t{}\r\n", "# for the class\n{}={}", "https://{}/: '{}'  # expires\n\n"]
)
def test_a_token_file_works_as_people_write_it(arena, github, form):
    path = arena.write("token", form.format(github.host.upper(), TOKEN))
    url = github.push("private/bot", GOOD)
    arena.run("submit", url, "--no-fight", "--token-file", path, *github.trust)


def test_a_bad_token_file_is_explained_without_quoting_it(arena, github):
    url = github.push("ann/bot", GOOD)
    for text in TOKEN, f"{TOKEN} {github.host}", f"a.b {TOKEN}\nc.d {TOKEN}", "":
        message = arena.error("submit", url, "--token-file", arena.write("token", text), status=2)
        assert "names a host and then its token" in message and not holds_token(message)
    assert not holds_token(arena.error("submit", url, "--token-file", TOKEN, status=2))
    expired = "--token-file", arena.write("token", f"{github.host} expired"), *github.trust
    assert "refuses the token" in arena.error("submit", url, *expired, status=3)


def test_an_atlassian_api_token_goes_with_bitbuckets_user_name(arena, github):
    token = arena.write("token", f"{github.host} ATATT3xFf\n")
    url = github.push("private/bot", GOOD)
    arena.error("submit", url, "--token-file", token, *github.trust, status=3)
    sent = base64.b64decode(github.requests[0].authorization.split()[1])
    assert sent == b"x-bitbucket-api-token-auth:ATATT3xFf"
