"""serve and site."""

import gzip
import io
import json
import os
import re

import psutil
import pytest
from PIL import Image
import visitor

from gitserver import commit
from harness import EXAMPLES, HOSTILE_NAME, HOSTILE_YAML, IDLE, ORDINARY_USER, sampled
from harness import deciding, gone, wait_for
from ladders import enter, make_ladder, small
from webclient import Web

NOISY = deciding("print('<b>rude words</b>'); assert state.tick, '<i>rude fault</i>'")


@pytest.fixture
def hostile(arena):
    """A ladder and a saved event with a bot whose every text is hostile. Gives its id."""
    make_ladder(arena, ["rusher"], seeds=1)
    yaml = f"{HOSTILE_YAML}prompt: {json.dumps(HOSTILE_NAME)}"
    commit(arena.folder / "evil", {"bot.py": NOISY, "bot.yaml": yaml}, branch="<img>")
    id = arena.json("submit", "evil")["bots"][0]["id"]
    arena.run("tournament", id, "rusher", "--seeds", 1, "--name", "<img src=x> cup")
    return id


@pytest.mark.parametrize("width, height", sampled([(360, 740), (1280, 900)]))
def test_a_visitor_submits_waits_watches_and_challenges(arena, github, browser, width, height):
    browser.resize(width, height)
    web = visitor.submits_and_challenges(arena, github, browser)
    assert all(url.startswith((web.url, "data:")) for url in browser.requests())


def test_an_empty_arena_says_what_to_do_and_a_broken_bot_gets_its_error(arena, github, browser):
    web = Web(arena, github=github)
    browser.open(web.url)
    assert "No bots yet" in browser.text()
    url = github.push("ann/bot", small("x") | {"bot.py": "\nraise OSError('<img src=x>')"})
    browser.find("[name=repo_url]").send_keys(url + "\n")
    wait_for(lambda: "bot.py:2: OSError: <img src=x>" in browser.text(".error"))
    browser.open(web.url + "/enter")
    browser.find("#copy").click()
    wait_for(lambda: browser.text("#copy") != "Copy")
    rules, _, practising = web.request("/llms.txt").decode().partition("\n## Practising")
    assert rules == arena.run("prompt").stdout and f"{web.url}/try" in practising


def test_a_job_shows_a_warning_about_bot_yaml(arena, github):
    web = Web(arena, github=github)
    job = web.submit(github.push("ann/bot", small("Bot #<1>")))
    assert job["state"] == "done" and "takes '#<1>' for a comment" in job["warning"]
    assert b"#&lt;1&gt;" in web.request(f"/jobs/{job['id']}")


def test_a_hostile_name_stays_text_on_every_page_and_all_fit_a_phone(arena, hostile, browser):
    web = Web(arena)
    job = web.follow(web.api("/matches", {"bot_a_id": hostile, "bot_b_id": hostile}))
    pages = [path for path, body in web.crawl().items() if b"<header" in body]
    assert {"/", "/models", "/event/1", f"/bots/{hostile}", "/challenge", "/try"} <= set(pages)
    browser.resize(360, 740)
    for path in [*pages, f"/jobs/{job['id']}"]:
        browser.open(web.url + path)
        assert browser.count("main img:not([src$='/badge.svg']), [onerror]") == 0
        without = path.startswith(("/enter", "/events", "/bots?", "/model/", "/matches?"))
        assert without or HOSTILE_NAME in browser.text(), path
        assert not browser.overflows(), path
    browser.open(f"{web.url}/bots/{hostile}")
    assert "bot.py:2 AssertionError: <i>rude fault</i>" in browser.text()
    assert "script-src 'self'" in web.response.getheader("Content-Security-Policy")
    web.stop()


def everything_shown(files):
    texts = [
        gzip.decompress(body) if name.endswith(".gz") else body for name, body in files.items()
    ]
    return b"".join(texts).decode("latin-1")


def test_retiring_hides_a_bot_everywhere_at_once(arena, hostile):
    arena.run("tournament", "evil", "idle", "--seeds", 1, "--name", "local")
    arena.run("match", arena.bot(NOISY + "#", files={"bot.yaml": HOSTILE_YAML}), "idle")
    commit(arena.folder / "fork", {"bot.py": NOISY, "bot.yaml": "name: fork\nllm: x"})
    arena.run("submit", "fork", "--no-fight")
    web = Web(arena)
    before = web.crawl()
    assert "onerror" in everything_shown(before) and "rude words" in everything_shown(before)
    assert str(arena.folder) not in everything_shown(before) + str(web.api("/api/bots"))
    arena.run("retire", hostile)
    after = web.crawl() | {path: web.request(path) for path in before if "/files/" in path}
    after |= {path: web.request(f"/api/{path}") for path in ("bots", "matches", "leaderboard")}
    assert not re.search("onerror|rude words|rude fault", everything_shown(after))
    assert all(after[path] != before[path] for path in before if path.endswith((".png", ".gif")))
    web.request(f"/bots/{hostile}", status=404)
    web.api("/matches", {"bot_a_id": hostile, "bot_b_id": hostile}, 404)


def test_namesakes_are_told_apart_without_the_operators_paths(arena):
    bots = [arena.folder / name / "twin" for name in "ab"]
    for bot in bots:
        commit(bot, {"bot.py": f"{IDLE}#{bot.parent.name}", "bot.yaml": "name: twin\nllm: x"})
    assert str(bots[0]) in arena.run("tournament", *bots, "--seeds=1", "--name=class").stdout
    ids = [bot["id"] for bot in arena.json("submit", *bots, "--no-fight")["bots"]]
    match = arena.json("match", *ids)["id"]
    web = Web(arena)
    event = web.request("/event/1").decode()
    assert str(arena.folder) not in event and len(set(re.findall(r"twin \(\w+\)", event))) == 2
    assert "<title>twin #{} vs twin #{}".format(*ids) in web.request(f"/matches/{match}").decode()


def test_a_match_has_a_card_and_downloads_until_it_is_pruned(arena):
    id = arena.json("match", "rusher", "idle")["id"]
    web = Web(arena, "--url", "https://arena.example/")
    assert (
        f'content="https://arena.example/files/{id}.png"' in web.request(f"/matches/{id}").decode()
    )
    card = web.request(f"/files/{id}.png")
    assert Image.open(io.BytesIO(card)).size == (1200, 630)
    arena.run("verify", arena.write("got.gz", web.request(web.api(f"/api/matches/{id}")["replay"])))
    os.rename(arena.home / "replays", arena.home / "away")
    assert web.request(f"/files/{id}.png") == card  # it is not drawn again
    arena.run("prune", "--max-size", 0)
    assert b"was pruned" in web.request(f"/matches/{id}")
    web.request(f"/files/{id}.gif", status=410)
    for path in (
        "/files/../ledger.db",
        "/static/../pages/bot.html",
        "/bots/%ff",
        "/matches/0",
        "/x/",
    ):
        web.request(path, status=404)


def test_long_lists_are_paged(arena):
    arena.run("tournament", "rusher", "idle", "--seeds", 30)
    web = Web(arena)
    pages = [web.request(path).count(b'class="fight"') for path in ("/matches", "/matches/2")]
    assert pages == [50, 10] and web.request("/matches/3", status=404)
    first = web.api("/api/matches")
    second = web.api(f"/api/matches?before={first['before']}")
    assert len({m["id"] for m in first["matches"] + second["matches"]}) == 60
    assert second["before"] is None and web.api("/api/bots?page=x", status=400)


def test_only_https_on_an_allowed_host_is_taken(arena, github):
    local = enter(arena, "idle")
    web = Web(arena, github=github)
    for url in [
        local["url"],
        f"file://{local['url']}",
        f"http://{github.host}/ann/bot",
        f"https://me:secret@{github.host}/ann/bot",
        f"https://127.0.0.1:{github.port}/ann/bot",
        f"https://{github.host}@127.0.0.1:{github.port}/ann/bot",
        7,
    ]:
        web.api("/bots", {"repo_url": url}, 400)
    for id in local["url"], "idle", "../idle":
        web.api("/matches", {"bot_a_id": local["id"], "bot_b_id": id}, 404)
    web.api("/matches", {"bot_a_id": local["id"], "bot_b_id": local["id"], "seed": -1}, 400)
    web.request("/bots", b"{broken", 400)
    assert github.requests == [] and web.api("/healthz")["open_jobs"] == 0
    assert "redirects elsewhere" in web.submit(github.url("elsewhere/bot"))["error"]


def test_a_post_from_another_origin_is_refused(arena, github):
    web = Web(arena, github=github)
    body = {"repo_url": github.url("ann/bot")}
    for header in ("Origin", "http://other.example"), ("Origin", "null"):
        web.api("/bots", body, 403, [header])
    web.api("/bots", body, 403, [("Sec-Fetch-Site", "cross-site")])
    web.api("/bots", body, 202, [("Origin", web.url)])


def test_limits_are_answered_with_413_429_and_503(arena, github):
    web = Web(arena, "--jobs-per-hour", 2, github=github)
    stalled = [{"repo_url": github.url(f"stalled/{n}")} for n in range(5)]
    web.api("/bots", {"repo_url": "x" * 4096}, 413)
    first = web.api("/bots", stalled[0])
    assert web.api("/bots", {"repo_url": github.url("Stalled/0/")})["id"] == first["id"]
    assert web.api("/bots", stalled[1])["ahead"] == 1
    web.api("/bots", stalled[2], 429, [("X-Forwarded-For", "192.0.2.1")])
    assert int(web.response.getheader("Retry-After")) > 0
    web.stop()

    web = Web(arena, "--jobs-per-hour", 1, "--max-queue", 4, "--behind-proxy", github=github)
    web.api("/bots", stalled[2], 202, [("X-Forwarded-For", "2001:db8::1")])
    web.api("/bots", stalled[3], 429, [("X-Forwarded-For", "192.0.2.9, 2001:db8::2")])
    web.api("/bots", stalled[3], 202, [("X-Forwarded-For", "192.0.2.2")])
    web.api("/bots", stalled[4], 503, [("X-Forwarded-For", "192.0.2.3")])
    idle = [web.connect() for _ in range(257)]
    for connection in idle:
        connection.connect()
    web.api("/healthz", status=503)
    for connection in idle:
        connection.close()
    web.stop()


def test_an_owner_has_a_limit_and_can_be_barred(arena, github):
    web = Web(arena, "--bots-per-owner", 2, github=github)
    jobs = [web.submit(github.push(f"ann/b{n}", small("bot", n))) for n in range(3)]
    assert [job["state"] for job in jobs] == ["done", "done", "failed"]
    assert "limit of 2 ranked bots" in jobs[2]["error"]
    assert web.submit(github.push("ann/b0", small("new")))["bot"]["versions"] == 2
    arena.run("retire", "--owner", "Ann")
    web.api("/bots", {"repo_url": github.url("ann/b2")}, 403)
    assert web.api(f"/api/jobs/{jobs[0]['id']}")["bot"] is None
    web.stop()
    Web(arena, "--closed", github=github).api("/bots", {"repo_url": github.url("bob/x")}, 403)


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_an_accepted_job_survives_the_server(arena, github, ending):
    web = Web(arena, github=github)
    job = web.follow(
        web.api("/bots", {"repo_url": github.push("stalled/b", small("b"))}), ["fetching"]
    )
    assert "another `botarena serve`" in arena.error("serve", "--listen", "127.0.0.1:0", status=3)
    family = psutil.Process(web.process.pid).children(recursive=True)
    getattr(web.process, ending)()
    assert web.process.wait() == (0 if ending == "terminate" else -9)
    wait_for(lambda: all(gone(member.pid) for member in family))
    github.released.set()
    assert Web(arena, github=github).follow(job)["bot"]["name"] == "b"


def test_the_demo_fills_an_arena_and_a_tournament_runs_beside_it(arena):
    make_ladder(arena, [], seeds=4, max_ticks=5)
    web = Web(arena, "--demo")
    before = web.api("/api/leaderboard")["standings"]
    assert len(before) == len(EXAMPLES)
    assert web.api("/api/leaderboard?by=llm")["standings"] == []  # examples are no model's samples
    report = arena.json("tournament", "--refresh")
    assert report["played"] > 0 and report["problems"] == []
    wait_for(lambda: web.api("/api/leaderboard")["standings"] == report["standings"] != before)
    web.stop()


def test_serve_does_not_fall_back_to_landlock_and_says_how_to_go_on(make_arena, prefix):
    arena = make_arena(ORDINARY_USER if os.geteuid() == 0 else None)
    denied = ["bwrap", "--dev-bind", "/", "/", "--unshare-user", "--disable-userns"]
    for flags in [], ["--demo"]:
        message = arena.error("serve", "--listen=127.0.0.1:0", *flags, status=3, before=denied)
        assert "native sandbox" in message and "--sandbox landlock" in message
        profile = prefix / "share/botarena/apparmor/botarena"
        assert str(profile) in message and "bin/runsc" in profile.read_text()


def site_files(arena):
    folder = arena.folder / "public"
    return {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}


def test_a_static_site_works_from_disk_and_is_rewritten_only_where_it_changed(
    arena, hostile, browser
):
    enter(arena, "sniper"), arena.run("tournament")
    arena.write("public/CNAME", "mine")
    # Each bot's best match and latest loss, and one match of the event.
    assert arena.json("site", "public", "--replays", 1)["matches"] <= 3 + 3 + 1
    files = site_files(arena)
    for name, path in files.items():
        if name.endswith(".html") and not name.startswith("files/"):
            page = path.read_text().replace('href="https://github.com/new"', "")
            for link in re.findall(r'(?:href|src|action)="([^"]*)"', page):
                target = path.parent / link.partition("#")[0]
                assert not link.startswith("/") and target.is_file(), (name, link)
    browser.open(files["index.html"].as_uri())
    assert HOSTILE_NAME in browser.text()
    browser.find("a.fight").click()
    wait_for(lambda: browser.text("#tick").startswith("tick"))

    stamps = {name: path.stat().st_mtime_ns for name, path in files.items()}
    assert arena.json("site", "public", "--replays", 1)["written"] == 0
    assert {name: path.stat().st_mtime_ns for name, path in site_files(arena).items()} == stamps
    arena.run("retire", hostile)
    assert arena.json("site", "public", "--replays", 1)["removed"] > 0
    after = {name: path.read_bytes() for name, path in site_files(arena).items()}
    assert not re.search(r"onerror\S*alert|rude words", everything_shown(after))
    assert "CNAME" in after
    arena.write("theirs/index.html", "theirs")
    assert "not written by botarena" in arena.error("site", "theirs", status=2)
