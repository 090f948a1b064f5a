"""Entering the ladder by pasting, and all that the private link allows."""

import fcntl
import gzip
import shutil

import pytest

from harness import HOSTILE_NAME, IDLE, ROOT, deciding, wait_for
from ladders import example_files, make_ladder, small
from webclient import Web

RUSHER = example_files("rusher")["bot.py"]
SECRET_CODE = deciding("if state.tick == 2:\n    1 / 0  # zq-comment")


def serve(arena, *flags, settings="entries: [repository, paste]\n", **options):
    arena.write("home/arena.yaml", settings)
    return Web(arena, *flags, **options)


@pytest.fixture
def web(arena):
    make_ladder(arena, ["idle"])
    return serve(arena)


def paste(web, code=None, **fields):
    return web.api("/bots", {"code": code, **fields, "wait": True}, 200)


def holds(folder, word):
    files = [path for path in folder.rglob("*") if path.is_file()]
    read = [gzip.decompress if path.suffix == ".gz" else bytes for path in files]
    return any(word.encode() in unpack(path.read_bytes()) for unpack, path in zip(read, files))


def test_it_is_off_until_the_operator_chooses(arena):
    web = Web(arena)
    assert "no pasted bots" in web.api("/bots", {"code": IDLE}, 403)["error"]
    assert "enter-pasted" not in web.text("/try") and "/mine" not in web.text("/llms.txt")
    web.stop()
    web = serve(arena, settings="entries: paste\n")
    assert "only pasted" in web.api("/bots", {"repo_url": "https://x.example/a/b"}, 403)["error"]
    assert "repo_url" not in web.text("/try") + web.text("/enter") + web.text("/llms.txt")
    assert "/mine#KEY" in web.text("/llms.txt")
    arena.write("home/arena.yaml", "entries: [pasted]\n")
    assert "1: 'entries' takes" in arena.error("bots", status=2)


def test_a_key_changes_its_bot_and_nothing_else_shows_it_or_the_code(arena, web):
    first = paste(web, f"Here:\n```python\n{SECRET_CODE}```", name="mine", llm="m", prompt="Wait.")
    key, id = first["key"], first["bot"]["id"]
    assert (first["status"], first["competitors"], first["bot"]["pasted"]) == ("new", 2, True)
    assert "key" not in web.api(f"/api/jobs/{first['id']}")
    tried = web.try_out(IDLE, against=[id])
    shown = [*web.crawl().values(), web.request(tried["matches"][0]["replay"])]
    shown = b"".join(gzip.decompress(one) if one[:2] == b"\x1f\x8b" else one for one in shown)
    assert b"ZeroDivisionError" in shown and b"zq-comment" not in shown
    arena.run("site", "public")
    assert not holds(arena.folder / "public", "zq-comment")

    renamed = paste(web, key=f" {web.url}/mine#{key}\n", name="renamed")
    assert (renamed["bot"]["name"], renamed["bot"]["prompt"]) == ("renamed", "Wait.")
    assert "key" not in renamed and renamed["status"] == "unchanged"
    broken = paste(web, "import numpy\n" + IDLE, key=key)
    assert broken["state"] == "failed" and "bot.py:1" in broken["error"]
    newer = paste(web, RUSHER, key=key)["bot"]
    assert (newer["id"], newer["versions"], newer["standing"]["rank"]) == (id, 2, 1)
    assert web.api("/mine", {"key": key, "action": "withdraw"}, 200)["state"] == "withdrawn"
    assert arena.json("tournament", "--refresh")["problems"] == []
    assert paste(web, key=key)["rank"] == 1
    assert arena.sql("SELECT count(*) FROM pastes") == [(0,)]

    new_key = arena.json("bots", "--new-key", "renamed")["key"]
    assert "No bot has that key" in web.api("/bots", {"key": key, "code": IDLE}, 403)["error"]
    assert "not entered by pasting" in arena.error("bots", "--new-key", "idle")
    arena.run("backup", "ledger.db")
    web.stop()
    assert not holds(arena.folder, key) and not holds(arena.folder, new_key)
    assert new_key not in web.process.stderr.read()
    shutil.rmtree(arena.home), arena.home.mkdir()
    shutil.copy(arena.folder / "ledger.db", arena.home)
    assert Web(arena).api("/mine", {"key": new_key}, 200)["bot"]["id"] == id


def test_an_author_erases_a_bot_even_during_a_tournament_and_may_come_back(arena, web):
    job = paste(web, SECRET_CODE, name="zq-name", llm="zq-model", prompt="zq-idea")
    key, id = job["key"], job["bot"]["id"]
    arena.run("tournament")
    with open(arena.home / "tournament.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert web.api("/mine", {"key": key, "action": "erase"}, 200)["state"] == "erased"
        assert not any(b"zq-" in page for page in web.crawl().values())
        assert "cannot be put back" in arena.error("retire", "--undo", id)
        web.stop()
        assert holds(arena.home, "zq-name")
    web = serve(arena)
    wait_for(lambda: arena.sql("SELECT max(erased), holds_erased FROM bots, arena") == [(1, 0)])
    assert not holds(arena.home, "zq-")
    assert arena.sql("SELECT * FROM places WHERE bot = ?", id) == []
    web.api("/mine", {"key": key}, 403)
    assert paste(web, SECRET_CODE)["bot"]["name"] == "pasted bot"


def test_erasing_a_pasted_copy_takes_nothing_from_its_original(arena, web):
    rival = (ROOT / "bots-examples/rivals/brawl/strafer.py").read_text()
    arena.run("tournament", arena.bot(SECRET_CODE, "ann"), "rusher", "--seeds=1", "--name=Cup")
    tried = web.try_out(IDLE, against=["rusher", "example:strafer"])
    queries = "SELECT * FROM event_entries", "SELECT * FROM matches WHERE kind = 'event'"
    before = list(map(arena.sql, queries))
    for name, code in ("ann", SECRET_CODE), ("rusher", RUSHER), ("strafer", rival):
        key = paste(web, code, name=name, verbatim=True)["key"]
        web.api("/mine", {"key": key, "action": "erase"}, 200)
    wait_for(lambda: arena.sql("SELECT sum(erased) FROM bots") == [(3,)])
    assert list(map(arena.sql, queries)) == before and "ann" in str(web.api("/api/events/1"))
    assert web.api(f"/api/jobs/{tried['id']}")["report"] == tried["report"]


def test_a_retired_bot_stays_out(arena, web):
    job = paste(web, RUSHER, name="rude")
    arena.run("retire", "rude")
    assert "retired" in web.api("/bots", {"key": job["key"], "code": IDLE}, 403)["error"]
    assert web.api("/mine", {"key": job["key"]}, 200) == {"state": "retired", "bot": None}
    web.api("/mine", {"key": job["key"], "action": "erase"}, 200)
    assert "retired this code" in paste(web, RUSHER)["error"]


def test_new_bots_are_limited_by_address_and_in_all(arena):
    make_ladder(arena, [], max_ticks=2)
    web = serve(arena, "--behind-proxy", "--bots-per-owner=1", "--max-pasted=2")
    assert paste(web, "import numpy\n" + IDLE)["state"] == "failed"
    key = paste(web, IDLE + "# 1")["key"]
    assert "1 new bots for the day" in web.api("/bots", {"code": IDLE}, 429)["error"]
    assert "holds no bot" in web.api("/bots", {"code": "Hi."}, 400)["error"]
    web.api("/bots", {"code": IDLE, "wait": True}, 200, {"X-Forwarded-For": "192.0.2.1"})
    full = web.api("/bots", {"code": IDLE}, 403, {"X-Forwarded-For": "192.0.2.2"})
    assert "limit of 2 pasted" in full["error"]
    assert paste(web, IDLE + "# 2", key=key)["status"] == "updated"
    assert "no field 'nmae'" in web.api("/bots", {"code": IDLE, "nmae": "x"}, 400)["error"]
    web.api("/bots", {"code": "#" * (257 << 10), "key": key}, 413)


def test_a_class_with_the_entry_code_gets_in_from_one_address(arena, github):
    make_ladder(arena, [], max_ticks=2)
    settings = "entries: [repository, paste]\nentry_code: Room 12\n"
    web = serve(arena, "--tries-per-hour=2", settings=settings, github=github)
    url = github.push("ann/bot", small("ann"))
    for fields in {"code": IDLE}, {"repo_url": url}:
        assert "only with its entry code" in web.api("/bots", fields, 403)["error"]
    assert "not this arena's" in web.api("/bots", {"code": IDLE, "entry_code": "x"}, 403)["error"]
    assert "Room 12" not in web.text("/try") + web.text("/llms.txt")
    for _ in range(31):
        web.api("/try", {"code": "none", "entry_code": "room 12"})
    jobs = [web.api("/bots", {"code": IDLE, "entry_code": " room 12"}) for _ in range(31)]
    assert {web.follow(job)["state"] for job in jobs} == {"done"}
    ids = [web.submit(url, entry_code="Room 12")["bot"]["id"], web.follow(jobs[0])["bot"]["id"]]
    web.api("/matches", dict(zip(["bot_a_id", "bot_b_id"], ids)))
    for _ in range(198):
        web.api("/bots", {"code": IDLE, "entry_code": "x"}, 403)
    for code in "x", "Room 12":
        assert "wrong entry" in web.api("/bots", {"code": IDLE, "entry_code": code}, 429)["error"]


def test_changes_that_wait_are_few_and_end_with_a_withdrawal(arena, web):
    key = paste(web, RUSHER)["key"]
    slow = web.api("/bots", {"key": key, "code": "import time\ntime.sleep(0.9)\n" + IDLE})
    waiting = web.api("/bots", {"key": key, "name": "late"})
    assert "2 changes in the queue" in web.api("/bots", {"key": key, "name": "x"}, 429)["error"]
    web.api("/mine", {"key": key, "action": "withdraw"}, 200)
    web.follow(slow)
    assert "has been withdrawn" in web.follow(waiting)["error"]


def test_two_presses_on_a_phone_enter_a_bot_and_its_link_works_elsewhere(arena, web, browser):
    def fight(code, number):
        browser.paste("#answer", code)
        browser.click("#fight")
        wait_for(lambda: browser.text("#status").startswith(f"Try {number} "))

    browser.resize(360, 740)
    browser.open(web.url + "/try?against=" + web.api("/api/bots")["bots"][0]["id"])
    wait_for(lambda: browser.count("#idea-in-prompt:not(:empty)"))
    browser.click("#connecting summary")
    wait_for(lambda: "/mcp/" in browser.text("#connector"))
    assert browser.text("#connector-reach").startswith("Only a client on your own computer")
    fight(SECRET_CODE, 1)
    assert not browser.find("#enter-pasted").is_enabled()
    browser.paste("#name", HOSTILE_NAME)
    fight(IDLE, 2)
    browser.click("#enter-pasted")
    wait_for(lambda: f"{HOSTILE_NAME} is ranked" in browser.text("#entered"))
    link = browser.text("#private-link")
    assert not browser.find("#enter-pasted").is_enabled() and not browser.overflows()
    fight(RUSHER, 3)
    browser.evaluate("document.querySelector('#entering-as').selectedIndex = 1")
    browser.evaluate("document.querySelector('#entering-as').dispatchEvent(new Event('change'))")
    browser.evaluate("window.confirm = () => true")
    browser.click("#enter-pasted")
    wait_for(lambda: "is ranked 1 of 2" in browser.text("#entered"))

    browser.evaluate("localStorage.clear()")
    browser.open(link)
    wait_for(lambda: "Version 2 is ranked 1" in browser.text(".mine"))
    assert "#" not in browser.driver.current_url and not browser.overflows()
    browser.paste(".mine [name=name]", "second name")
    browser.click(".mine form button")
    wait_for(lambda: browser.text(".mine h2") == "second name" and not browser.count("[inert]"))
    browser.evaluate("window.confirm = () => true")
    for part, words in ("withdraw", "withdrawn"), ("restore", "ranked 1"), ("erase", "erased"):
        browser.click(f"[data-part={part}]")
        wait_for(lambda: words in browser.text(".mine:not([inert]) [data-part=state]"))
    assert web.api("/api/bots")["total"] == 1
    assert link[-32:] not in str([url.partition("#")[0] for url in browser.requests()])


@pytest.mark.parametrize("cancel", ["new key", "withdrawal"])
def test_a_new_key_or_a_withdrawal_cancels_a_change_that_is_in_its_trial(arena, web, cancel):
    first = paste(web, RUSHER, name="mine")
    slow = deciding("time.sleep(0.08)", "import time")
    job = web.follow(web.api("/bots", {"code": slow, "key": first["key"]}), ["checking"])
    if cancel == "new key":
        arena.run("bots", "--new-key=mine")
    else:
        web.api("/mine", {"key": first["key"], "action": "withdraw"}, 200)
    assert "since this was sent" in web.follow(job)["error"]
    bot = web.api(f"/api/bots/{first['bot']['id']}")
    assert (bot["versions"], bot["withdrawn"]) == (1, cancel == "withdrawal")


@pytest.mark.parametrize(
    "url, reach", [("https://arena.example", "Hosted"), ("https://arena.example:8443", "Only")]
)
def test_the_page_says_which_chats_can_reach_the_connector(arena, browser, url, reach):
    make_ladder(arena, [])
    arena.write("home/arena.yaml", f"url: {url}\n")
    browser.open(Web(arena).url + "/try")
    browser.click("#connecting summary")
    wait_for(lambda: browser.text("#connector-reach").startswith(reach))
    assert browser.text("#connector").startswith(f"{url}/mcp")
