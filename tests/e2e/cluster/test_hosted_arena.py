"""init --arena: the workflow's steps, each night in a fresh clone, against stand-ins for GitHub."""

import re
import runpy
import shutil
import subprocess

import pytest
import yaml

from github_api import REPOSITORY, TOKEN, GitHubApi
from gitserver import commit, git
from harness import ROOT, deciding
from ladders import example_files, small
from links import dead_links


class Hosted:
    def __init__(self, arena, github):
        self.arena, self.github, self.nights = arena, github, 0
        self.repository, self.runner = arena.folder / "cup", arena.folder / "runner"
        arena.run("init", "--arena", "cup", *arena.rules(max_ticks=4))
        with open(self.repository / "arena.yaml", "a") as settings:
            settings.write(f"ca_file: {github.trust[1]}\n")
        commit(self.repository, {})
        self.api = GitHubApi(self.repository)
        workflow = self.repository / ".github/workflows/arena.yml"
        self.workflow = yaml.safe_load(workflow.read_text())

    def run_step(self, step, command=""):
        known = {
            "${{ github.token }}": TOKEN,
            "${{ inputs.command }}": command,
            "${{ steps.pages.outputs.base_url }}": "https://host.example/arena",
        }
        environment = {
            **self.arena.environment,
            "PATH": f"{self.arena.program.parent}:{self.arena.environment['PATH']}",
            "GITHUB_API_URL": self.api.url,
            "GITHUB_SERVER_URL": f"https://{self.github.host}",
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_RUN_ID": str(self.nights),
            "GITHUB_RUN_ATTEMPT": "1",
            **{name: known.get(value, value) for name, value in step.get("env", {}).items()},
        }
        options = dict(cwd=self.runner, env=environment, capture_output=True, text=True)
        return subprocess.run(step["run"], shell=True, **options)

    def step(self, name):
        steps = [step for job in self.workflow["jobs"].values() for step in job["steps"]]
        return next(step for step in steps if step.get("run", "").endswith(f"night.py {name}"))

    def night(self, cache=True, command="", days_later=1):
        """Give the failures, by step."""
        self.api.day += days_later
        self.nights += 1
        kept = self.arena.folder / "cached"
        if cache and (self.runner / "public").exists():
            (self.runner / "public").rename(kept)
        shutil.rmtree(self.runner, ignore_errors=True)
        git(self.arena.folder, "clone", "--quiet", self.repository, self.runner)
        if kept.exists():
            kept.rename(self.runner / "public")
        failures = {}
        for name in ["queue"] * bool(command) + ["restore", "play", "save", "site"]:
            if not failures or ("if" in self.step(name) and "restore" not in failures):
                done = self.run_step(self.step(name), command)
                failures |= {name: done.stderr} if done.returncode else {}
        return failures

    def ranked(self):
        standings = self.arena.json("leaderboard", "--home", self.runner)["standings"]
        return {row["name"] for row in standings}

    def matches(self):
        listed = self.arena.json("matches", "--limit=1000", "--home", self.runner)["matches"]
        return {match["id"] for match in listed}


@pytest.fixture
def hosted(arena, github):
    hosted = Hosted(arena, github)
    yield hosted
    hosted.api.shutdown()
    hosted.api.server_close()


def test_three_nights_with_a_lost_cache(hosted, github):
    ann, bob = (github.push(f"{name}/bot", small(name)) for name in ("ann", "bob"))
    dead = github.url("private/bot")
    commit(hosted.repository, {"roster.txt": f"{ann}\n{dead}\n# gone, a/b\n{bob}"})
    assert hosted.night() == {} and hosted.ranked() == {"ann", "bob"}
    first, public = hosted.matches(), hosted.runner / "public"
    assert len(first) == 20 and git(hosted.runner, "status", "--porcelain") == ""
    assert f"{REPOSITORY}/issues/new?template=enter.yml" in (public / "enter.html").read_text()

    url = github.push("cat/bot", example_files("rusher", "cat"))
    entry = hosted.api.open_issue("Cat", f"<{url}.git>\r\n")
    assert hosted.night() == {} and hosted.matches() > first
    assert entry["state"] == "closed" and re.search(r"rank \d of 3", entry["answers"][0])
    page = re.search(r"\(https://host.example/arena/(.*?)\)", entry["answers"][0])[1]
    assert "· cup</title>" in (public / page).read_text()

    rows = (hosted.repository / "roster.txt").read_text()
    rows = rows.replace(f"{bob}\n", "").replace(f"{dead}\n", "")
    commit(hosted.repository, {"roster.txt": rows})
    second = hosted.matches()
    assert hosted.night(cache=False) == {} and hosted.ranked() == {"ann", "cat"}
    assert hosted.matches() == second and dead_links(public) == []

    assert hosted.night(command="retire --owner ann") == {} and hosted.ranked() == {"cat"}
    assert [asset["name"] for asset in hosted.api.assets] == [f"ledger-{n}-1.db" for n in (2, 3, 4)]
    assert len(entry["answers"]) == 1 and hosted.api.releases[0]["draft"]


def test_it_is_a_light_guest_and_waits_for_pages_to_be_enabled(hosted):
    assert hosted.step("play")["env"]["ARENA_MAX_TIME"] == "20m"
    assert "GitHub's terms" in (hosted.repository / "README.md").read_text()
    assert "!github.event.created" in hosted.workflow["jobs"]["play"]["if"]


def test_many_runs_in_a_day_do_not_push_out_the_days_before(hosted):
    for days_later in 1, 1, 0, 0, 0:
        assert hosted.night(days_later=days_later) == {}
    assert [asset["name"] for asset in hosted.api.assets] == [f"ledger-{n}-1.db" for n in (1, 4, 5)]


def test_a_bad_entry_is_answered_with_its_cause_and_stays_text(hosted, github):
    theirs = github.push("ann/bot", small("ann"))
    rude = small("x") | {"bot.py": "raise ValueError('```\\n@everyone')"}
    causes = {
        theirs: "of your own",
        f"{github.url('eve/bot')}; touch hacked $(touch hacked)": "of your own",
        f"{github.url('eve/bot')}\n{theirs}": "of your own",
        github.url("eve/bot/tree/x/../../../ann/bot"): "of your own",
        "/etc": "of your own",
        github.url("eve/absent"): "missing or private",
        github.push("eve/rude", rude): "````text\n",
    }
    issues = [hosted.api.open_issue("eve", typed) for typed in causes]
    other = hosted.api.open_issue("eve", "How do I enter?", heading="")
    roster = (hosted.repository / "roster.txt").read_text()
    assert hosted.night() == {} and hosted.ranked() == set()
    for issue, cause in zip(issues, causes.values()):
        assert issue["state"] == "closed" and cause in issue["answers"][0]
    assert "with a new issue" in issues[0]["answers"][0]  # only a maintainer can reopen it
    assert other["state"] == "open" and not other["answers"]
    assert (hosted.repository / "roster.txt").read_text() == roster
    assert not list(hosted.arena.folder.rglob("hacked"))


def test_a_classs_writes_stay_under_githubs_80_a_minute(monkeypatch):
    slept, sent_at = [], []
    monkeypatch.setenv("GITHUB_TOKEN", "token")
    monkeypatch.setattr("time.sleep", slept.append)
    monkeypatch.setattr("urllib.request.urlopen", lambda *_, **__: sent_at.append(sum(slept)))
    request = runpy.run_path(ROOT / "arena/hosting/files/github.py")["request"]
    for _ in range(150):
        request("POST", "http://127.0.0.1/", b"", {})
    assert all(later - earlier > 60 for earlier, later in zip(sent_at, sent_at[80:]))
    assert len(sent_at) == 150 and sent_at[10] == 0


def test_a_failed_restore_stops_the_run_and_saves_nothing(hosted):
    assert hosted.night() == {}
    api = hosted.api
    whole = api.files["/files/1"]
    for api.failing in "GET /releases", "GET /releases/1/assets", "GET /files/1":
        assert list(hosted.night()) == ["restore"]
    api.failing = None
    for api.files["/files/1"] in whole[:-1], b"x" * len(whole):
        assert list(hosted.night()) == ["restore"]
    api.assets, api.releases = [], []
    assert "has no ledger" in hosted.night()["restore"]
    assert api.calls.count("POST /uploads") == 1


def test_a_mistyped_command_fails_the_run_and_leaves_an_entry_for_the_next(hosted, github):
    entry = hosted.api.open_issue("ann", github.push("ann/bot", small("ann")))
    assert "Did you mean 'retire'?" in hosted.night(command="retir ann")["play"]
    assert entry["state"] == "open"
    assert hosted.night() == {} and entry["state"] == "closed"


def test_a_command_outlives_its_cancelled_run_and_each_run_commits(hosted, github):
    commit(hosted.repository, {"roster.txt": github.push("ann/bot", small("ann"))})
    assert hosted.night() == {} and hosted.ranked() == {"ann"}
    before = git(hosted.repository, "rev-parse", "HEAD")
    assert hosted.run_step(hosted.step("queue"), "retire --owner ann").returncode == 0
    hosted.api.failing = "POST /uploads"
    assert list(hosted.night()) == ["save"]
    hosted.api.failing = None
    assert hosted.night() == {} and hosted.ranked() == set()
    assert [release["name"] for release in hosted.api.releases] == ["ledger"]
    assert git(hosted.repository, "rev-parse", "HEAD~2") == before


def test_no_token_or_issue_text_is_in_reach_of_a_bot_or_a_shell(hosted, github):
    assert "${{ github.token }}" not in hosted.step("play")["env"].values()
    steps = hosted.workflow["jobs"]["play"]["steps"]
    assert not any("${{" in step.get("run", "") for step in steps)
    (checkout,) = [step for step in steps if "checkout" in step.get("uses", "")]
    assert checkout["with"]["persist-credentials"] is False
    concurrency = hosted.workflow["jobs"]["play"]["concurrency"]
    assert concurrency == {"group": "arena", "cancel-in-progress": False}
    curious = deciding("pass", "import os\nraise ValueError(dict(os.environ))")
    entry = hosted.api.open_issue("eve", github.push("eve/bot", small("x") | {"bot.py": curious}))
    assert hosted.night() == {}
    assert "ValueError" in entry["answers"][0] and "GITHUB" not in entry["answers"][0]


def test_the_pinned_package_is_downloaded_once(hosted, arena):
    version = arena.json("--version")["version"]
    assert hosted.workflow["env"]["BOTARENA_VERSION"] == version
    name = f"botarena_{version}_amd64.deb"
    hosted.api.files[f"/makers/botarena/releases/download/v{version}/{name}"] = b"package"
    hosted.runner = hosted.repository
    known = {"BOTARENA_VERSION": version, "GITHUB_SERVER_URL": hosted.api.url}

    def download(source):
        environment = known | {"BOTARENA_REPOSITORY": source}
        return hosted.run_step({**hosted.step("download"), "env": environment})

    assert "set BOTARENA_REPOSITORY" in download("OWNER/botarena").stderr
    assert download("makers/botarena").returncode == download("makers/botarena").returncode == 0
    assert (hosted.runner / ".night/packages" / name).read_bytes() == b"package"
    assert len(hosted.api.calls) == 1
