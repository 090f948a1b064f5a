"""The try page and My bots, with late scripts, lost replies, reloads, double taps and two tabs."""

import json
import secrets
import time

import pytest
from selenium.webdriver.support.select import Select

from bad_link import BadLink
from device import RUSHER, TryPage, stored_tries, write_site
from harness import IDLE, deciding, wait_for
from ladders import enter, make_ladder
from webclient import Web


@pytest.fixture
def web(arena):
    make_ladder(arena, [], max_ticks=40)
    enter(arena, "idle", "rival", extra="# the rival\n")
    arena.write(arena.home / "arena.yaml", "entries: [repository, paste]\n")
    return Web(arena)


def value(browser, selector):
    return browser.find(selector).get_property("value")


def reload(browser):
    browser.driver.refresh()
    wait_for(lambda: not browser.count("#unready"))


def is_in_view(browser, selector):
    box = browser.evaluate(f"document.querySelector('{selector}').getBoundingClientRect()")
    return box["top"] >= 0 and box["bottom"] <= browser.evaluate("innerHeight")


def open_try(browser, web, url=None):
    page = TryPage(browser, (url or web.url) + "/try")
    Select(browser.find("#rival")).select_by_index(1)
    return page


def test_what_is_typed_before_the_scripts_arrive_is_kept_and_enters_no_url(browser, web):
    with BadLink(web.url) as link:
        browser.open(link.url + "/mine")
        link.held = "/static/try.js"
        # The driver would wait for a whole page, and does not wait for a frame.
        browser.evaluate("document.write('<iframe src=try width=600 height=900></iframe>')")
        inner = "document.querySelector('iframe').contentDocument"
        wait_for(lambda: browser.evaluate(f"Boolean({inner}.querySelector('#outcome'))"))
        for id, text in ("idea", "circle it"), ("answer", IDLE + "# secret"):
            browser.evaluate(f"{inner}.getElementById('{id}').value = {json.dumps(text)}")
        browser.evaluate(f"{inner}.getElementById('fight').click()")
        assert browser.evaluate(f"{inner}.getElementById('copy-prompt').disabled")
        link.released.set()
        wait_for(lambda: browser.evaluate(f"!{inner}.querySelector('#unready')"))
        TryPage(browser, link.url + "/try")
        assert "circle it" in browser.find("#prompt").get_property("textContent")
        assert value(browser, "#answer").endswith("# secret") and "secret" not in str(link.asked)


def test_edits_survive_a_reload_and_a_second_tab_and_a_double_tap_makes_one_try(browser, web):
    page = open_try(browser, web)
    browser.paste("#answer", IDLE)
    browser.evaluate("[1, 2].forEach(() => document.querySelector('#fight').click())")
    wait_for(lambda: browser.text("#status").startswith("Try 1 won 0"))
    assert len(stored_tries(browser)) == 1
    browser.click("#editor summary")
    browser.paste("#code", RUSHER)
    first = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("tab")
    TryPage(browser, web.url + "/try")
    browser.paste("#idea", "from the second tab")
    browser.driver.close()
    browser.driver.switch_to.window(first)
    wait_for(lambda: value(browser, "#idea") == "from the second tab")
    reload(browser)
    page.tries = 1
    assert page.fight()["code"] == RUSHER
    top = browser.evaluate("document.querySelector('#status').getBoundingClientRect().top")
    assert top >= 0 and "draft" not in stored_tries(browser)[0]


def test_opening_a_file_does_not_enable_fight_while_a_try_is_being_sent(arena, browser, web):
    with BadLink(web.url) as link:
        open_try(browser, web, link.url)
        browser.paste("#answer", IDLE)
        link.held = "/try"
        browser.click("#fight")
        browser.find("#file").send_keys(str(arena.write("bot.py", RUSHER)))
        wait_for(lambda: value(browser, "#answer") == RUSHER)
        assert browser.find("#fight").get_property("disabled")
        link.released.set()
        wait_for(lambda: browser.text("#status").startswith("Try 1 won"))
        assert not browser.find("#fight").get_property("disabled")
        assert len(stored_tries(browser)) == 1 and value(browser, "#answer") == RUSHER
        browser.open("about:blank")  # or the fight might still be loading when the link closes


def test_the_tries_and_keys_of_the_release_are_kept(browser, web):
    key = web.api("/bots", {"code": RUSHER, "name": "old bot", "wait": True}, 200)["key"]
    fight = {"id": "0" * 32, "side": "a", "rival": "idle", "rivalHash": "x", "seed": 0}
    old = {"id": "1" * 32, "number": 7, "idea": "", "code": IDLE, "state": "done", "findings": []}
    old["games"] = [{**fight, "points": 1, "margin": 5}]
    browser.open(web.url + "/mine")
    stored = {"tries": {"attempts": [old], "texts": {"idea": "mine"}}}
    for name, kept in {**stored, "keys": [{"key": key, "name": "old bot"}]}.items():
        browser.evaluate(f"localStorage['botarena {name}'] = {json.dumps(json.dumps(kept))}")
    TryPage(browser, web.url + "/try")
    assert "Try 7" in browser.text("#tries") and value(browser, "#idea") == "mine"
    assert "A new version of old bot" in browser.find("#entering-as").get_property("textContent")
    wait_for(lambda: "no longer keeps" in browser.text("#notice"))
    browser.errors()  # the job is not found


def test_entering_twice_with_one_new_key_makes_one_bot(web):
    request = {"code": RUSHER, "name": "mine", "new_key": secrets.token_hex(16)}
    jobs = [web.api("/bots", request) for _ in "12"]
    ids = {web.follow(job)["bot"]["id"] for job in jobs}
    ids.add(web.follow(web.api("/bots", request))["bot"]["id"])
    assert len(ids) == 1 and web.api("/api/bots")["total"] == 2
    assert web.api("/mine", {"key": request["new_key"]}, 200)["bot"]["versions"] == 1
    for bad in "short", "A" * 32, "a" * 32 + "\n":
        assert "32 random" in web.api("/bots", {**request, "new_key": bad}, 400)["error"]
    web.api("/mine", {"key": request["new_key"], "action": "code", "version": 2}, 404)


def test_a_lost_reply_and_a_reload_give_one_bot_and_its_link(browser, web):
    browser.resize(360, 740)
    with BadLink(web.url) as link:
        open_try(browser, web, link.url).fight(RUSHER)
        browser.click("#enter-pasted")
        assert "give your bot a name" in browser.text("#entry-refusal")
        browser.paste("#name", "mine")
        link.lost = "/bots"
        browser.click("#enter-pasted")
        wait_for(lambda: "does not answer" in browser.text("#entry-refusal"))
        link.lost = None
        reload(browser)
        browser.click("#enter-pasted")
        wait_for(lambda: "mine is ranked 1 of 2" in browser.text("#entered"))
        reload(browser)
        assert browser.count("#keeping.urgent") and not browser.overflows()
        saved = browser.download("#save-private-link")
        assert browser.text("#private-link") in saved and not browser.count("#keeping.urgent")
        assert web.api("/mine", {"key": saved.split("#")[1].strip()}, 200)["bot"]["name"] == "mine"
    assert web.api("/api/bots")["total"] == 2
    browser.errors()  # the lost reply


def test_a_reload_while_the_arena_checks_an_entry_goes_on_to_its_rank(browser, web):
    with BadLink(web.url) as link:
        open_try(browser, web, link.url).fight(RUSHER)
        browser.paste("#name", "mine")
        link.held = "/api/jobs/"
        browser.click("#enter-pasted")
        wait_for(lambda: stored_tries(browser)[0].get("entry", {}).get("job"))
        link.held = None
        browser.driver.refresh()
        link.released.set()
        wait_for(lambda: "mine is ranked 1 of 2" in browser.text("#entered"))
        assert link.asked.count("/bots") == 1


def test_the_entry_code_is_asked_for_beside_the_button(arena, browser):
    make_ladder(arena, [], max_ticks=40)
    enter(arena, "idle", "rival", extra="# the rival\n")
    arena.write(arena.home / "arena.yaml", "entries: [paste]\nentry_code: otter\n")
    browser.resize(360, 740)
    open_try(browser, Web(arena)).fight(RUSHER)
    browser.paste("#name", "mine")
    for typed in "", "beaver":
        browser.paste("#entering-code", typed)
        browser.click("#enter-pasted")
        refusal = wait_for(lambda: browser.text("#entry-refusal"))
        assert "entry code" in refusal and "entry_code" not in refusal
        assert is_in_view(browser, "#entering-code") and is_in_view(browser, "#entry-refusal")
    browser.paste("#entering-code", "otter")
    browser.click("#enter-pasted")
    wait_for(lambda: "mine is ranked 1" in browser.text("#entered"))
    browser.errors()  # the wrong code is refused


def test_entering_brings_the_rank_and_the_private_link_into_view_on_a_phone(browser, web):
    browser.resize(375, 740)
    open_try(browser, web).fight(RUSHER)
    browser.paste("#name", "mine")
    browser.evaluate("document.querySelector('#enter-pasted').scrollIntoView({block: 'end'})")
    browser.evaluate("document.querySelector('#enter-pasted').click()")
    wait_for(lambda: "mine is ranked" in browser.text("#entered"))
    assert is_in_view(browser, "#entered") and is_in_view(browser, "#copy-private-link")


def test_a_try_with_errors_shows_them_in_place_of_a_rating(arena, browser):
    page = TryPage(browser, Web(arena).url + "/try")
    page.fight(RUSHER)
    assert browser.text("#rating").startswith("Its rating is")
    assert browser.find("#about-rating").is_displayed()
    page.fight(deciding("state.own_health"))
    assert "own_health" in browser.text("#mistakes")
    assert not browser.text("#rating") and not browser.find("#about-rating").is_displayed()


def test_a_later_try_leaves_its_verdict_in_view_on_a_phone(browser, web):
    browser.resize(390, 664)
    page = open_try(browser, web)
    page.fight(IDLE)
    page.fight(RUSHER)
    assert is_in_view(browser, "#status")


def test_only_the_bot_that_the_player_came_from_is_replaced_and_they_can_go_back(browser, web):
    keys = {}
    for name in "one", "two", "gone":
        job = web.api("/bots", {"code": f"{IDLE}# {name}\n", "name": name, "wait": True}, 200)
        keys[name] = job["key"]
        browser.open(f"{web.url}/mine#{job['key']}")
        wait_for(lambda: browser.count(".mine:not([inert])") == len(keys))
        browser.open("about:blank")
    web.api("/mine", {"key": keys["gone"], "action": "erase"}, 200)
    open_try(browser, web).fight(RUSHER)
    choice = Select(browser.find("#entering-as"))
    wait_for(lambda: browser.count("#entering-as option") == 3)
    assert choice.first_selected_option.text == "A new bot"

    def open_mine():
        browser.open(web.url + "/mine")
        wait_for(lambda: browser.count(".mine:not([inert])") == 3)
        browser.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        browser.evaluate("window.confirm = words => (window.asked = words)")
        return browser.evaluate("[...document.querySelectorAll('.mine h2')].map(h => h.innerText)")

    assert open_mine() == open_mine() == ["gone", "two", "one"]
    browser.evaluate("window.confirm = words => !(window.asked = words)")
    browser.click(".mine:last-child [data-part=erase]")
    assert "Erase “one”" in browser.evaluate("asked")
    wait_for(lambda: not browser.count(".mine[inert]"))
    browser.click(".mine:last-child [data-part=try]")
    wait_for(lambda: browser.count("#fight:enabled"))
    assert browser.text("#enter-pasted") == "Replace one"
    browser.evaluate("window.confirm = words => (window.asked = words)")
    browser.click("#enter-pasted")
    wait_for(lambda: "one is ranked 1" in browser.text("#entered"))
    assert "“one”" in browser.evaluate("asked")
    open_mine()
    first = ".mine:last-child [data-part=versions] tr:last-child button"
    assert browser.download(first) == f"{IDLE}# one\n"
    wait_for(lambda: not browser.count("[inert]"))
    browser.click(first + ":last-child")
    wait_for(lambda: "Version 1 is ranked" in browser.text(".mine:last-child"))
    assert web.api("/mine", {"key": keys["two"]}, 200)["bot"]["versions"] == 1
    browser.open(f"{web.url}/bots/{web.api('/mine', {'key': keys['one']}, 200)['bot']['id']}")
    assert "v1 current" in browser.text() and "v2" in browser.text()
    browser.errors()  # the erased bot's key is refused


def test_a_device_checks_opponents_and_keeps_what_was_opened(arena, browser):
    folder = arena.bot(deciding("helper.X", "import helper"), files={"helper.py": "X = 1\n"})
    with write_site(arena, max_ticks=20, forfeit_faults=2) as host:
        page = TryPage(browser, host.url + "/an%20arena/try.html")
        browser.find("#folder").send_keys(str(arena.folder / folder))
        wait_for(lambda: "helper.py" in browser.text("#companions"))
        reload(browser)
        failed = page.fight(friend="import nothing\n" + IDLE)
        assert "helper.py" in failed["files"] and "does not load" in failed["notice"]
        won = page.fight(IDLE, friend=deciding("1 / 0"))
        assert "forfeited every fight" in browser.text("#status")
        assert "6 won by forfeit" in browser.text("#tries") and "forfeited" in won["report"]
        assert "in the opponent" in browser.text("#mistakes")
        faulty = page.fight(deciding("assert state.tick != 3"), "idle")
        page.fight(IDLE, faulty["id"])
        assert "in the opponent" in browser.text("#mistakes")
        page.fight(IDLE, friend=f"```python\n{RUSHER}```\nOr:\n```python\n{IDLE}```")
        assert "in the opponent" in browser.text("#mistakes")
        assert "decide" in browser.text("#mistakes")

        browser.find("#replay").send_keys(str(arena.write("saved.json.gz", page.replay())))
        wait_for(lambda: "saved.json.gz" in browser.text("#status"))
        reload(browser)
        browser.watch_frame()
        assert not browser.find("#results").is_displayed()
        browser.find("#replay").send_keys(str(arena.write("saved.html", "<!doctype html>")))
        wait_for(lambda: "a saved page" in browser.text("#refusal"))
        assert value(browser, "#answer") == ""

        page.begin(deciding("time.sleep(0.03)", "import time"), "idle")
        wait_for(lambda: browser.text("#status").startswith("Fighting") and browser.count(".game"))
        time.sleep(0.6)  # a running try is saved twice a second
        reload(browser)
        wait_for(lambda: "did not finish" in browser.text("#status"))
        assert browser.count(".game") > 0

        arena.run("site", "www/another")
        TryPage(browser, host.url + "/another/try.html")
        assert not browser.find("#earlier").is_displayed()


def test_the_rules_chosen_on_a_device_survive_a_reload_and_are_played(arena, browser):
    with write_site(arena, max_ticks=3) as host:
        TryPage(browser, host.url + "/an%20arena/try.html")
        assert "next_hill" not in browser.find("#prompt").get_property("textContent")
        Select(browser.find("#rules")).select_by_value("hill")
        page = TryPage(browser, host.url + "/an%20arena/try.html")
        assert value(browser, "#rules") == "hill"
        assert "next_hill" in browser.find("#prompt").get_property("textContent")
        played = page.fight(deciding("print(state.next_hill.x)"), "idle")
        assert played["rules"] == "hill" and played["games"]
        assert not [one for one in played["findings"] if one["level"] == "error"]
        browser.watch_frame()


def test_a_second_tab_follows_a_try_that_the_first_tab_is_playing(arena, browser):
    with write_site(arena, max_ticks=40) as host:
        url = host.url + "/an%20arena/try.html"
        TryPage(browser, url).begin(deciding("time.sleep(0.03)", "import time"), "idle")
        wait_for(lambda: browser.text("#status") and stored_tries(browser))
        playing = browser.driver.current_window_handle
        browser.driver.switch_to.new_window("tab")
        try:
            TryPage(browser, url)
            assert not browser.text("#status").startswith("Try 1 ")
            wait_for(lambda: browser.text("#status").startswith("Try 1 "), 240)
            assert browser.text("#status").startswith("Try 1 won 0, drew 6")
        finally:
            browser.driver.close()
            browser.driver.switch_to.window(playing)


@pytest.mark.soak
def test_a_download_of_python_that_hangs_does_not_block_the_next_try(arena, browser):
    with write_site(arena, max_ticks=20) as host, BadLink(host.url) as link:
        page = TryPage(browser, link.url + "/an%20arena/try.html")
        link.held = "engine"
        assert "Check your connection" in page.fight(IDLE, "idle")["notice"]
        link.held = None
        assert page.fight(IDLE, "idle")["state"] == "done"
