"""The main flows of the web, which every browser must get through."""

import yaml
from selenium.webdriver.support.select import Select

from harness import HOSTILE_NAME, ROOT, deciding, wait_for
from ladders import enter, example_files, make_ladder
from webclient import Web

RUSHER = (ROOT / "bots-examples/rusher/bot.py").read_text()
MISTAKEN = deciding(f"# {HOSTILE_NAME}\nif state.tick == 3:\n    state.own_health")


def fight(browser, code, number):
    browser.paste("#answer", f"Here it is:\n```python\n{code}```\n{HOSTILE_NAME}")
    browser.click("#fight")
    wait_for(lambda: browser.text("#status").startswith(f"Try {number} won"))
    assert not browser.overflows() and not browser.count("main img")


def tries_and_enters(arena, github, browser):
    make_ladder(arena, [], max_ticks=60)
    rival = enter(arena, "idle", "rival")["id"]
    web = Web(arena, github=github)
    browser.open(web.url)
    browser.click("a.primary")
    wait_for(lambda: browser.count("#idea-in-prompt:not(:empty)"))
    browser.paste("#idea", HOSTILE_NAME)
    browser.click("#copy-prompt")
    wait_for(lambda: browser.text("#copy-prompt") != "Copy the prompt")
    prompt = browser.find("#prompt").get_property("textContent")
    assert HOSTILE_NAME in prompt and "def decide" in prompt

    Select(browser.find("#rival")).select_by_value(rival)
    fight(browser, MISTAKEN, 1)
    assert "state.own_health" in browser.text(".line.at") and "line 4" in browser.text(".mistake")
    assert HOSTILE_NAME in browser.text(".mistake")
    assert "own_health" in browser.find("#report").get_property("textContent")
    browser.paste("#name", HOSTILE_NAME), browser.paste("#llm", HOSTILE_NAME)
    fight(browser, RUSHER, 2)
    assert "better than try 1: 100% against 50%" in browser.text("#status")
    browser.watch_frame()

    browser.open(web.url + "/try")
    wait_for(lambda: browser.count("#tries tr") == 2 and "Try 2 won" in browser.text("#status"))
    shared = browser.text("#link")
    files = {
        "bot.py": browser.download("#save-code"),
        "bot.yaml": browser.download("#save-manifest"),
    }
    assert files["bot.py"] == RUSHER
    manifest = yaml.safe_load(files["bot.yaml"])
    assert manifest == dict.fromkeys(["name", "llm", "prompt"], HOSTILE_NAME)
    browser.paste("[name=repo_url]", github.push("ann/bot", files))
    browser.click("#enter form button")
    wait_for(lambda: f"{HOSTILE_NAME} is ranked 1 of 2" in browser.text())
    browser.open(shared)
    wait_for(lambda: HOSTILE_NAME in browser.text() and "visitor's try" in browser.text())
    web.stop()


def submits_and_challenges(arena, github, browser):
    make_ladder(arena, ["idle", "sniper"])
    web = Web(arena, github=github)
    browser.open(web.url)
    browser.paste("[name=repo_url]", github.push("ann/bot", example_files("rusher")))
    browser.click(".hero form button")
    wait_for(lambda: "rusher is ranked" in browser.text())
    browser.click("a.fight")
    browser.watch()
    standings = web.api("/api/leaderboard")
    browser.open(web.url + "/challenge")
    for field, name in ("bot_a_id", "rusher"), ("bot_b_id", "idle"):
        id = next(row["id"] for row in standings["standings"] if row["name"] == name)
        Select(browser.find(f"[name={field}]")).select_by_value(id)
    browser.click("form button")
    wait_for(lambda: "Watch the fight" in browser.text())
    browser.click("a.primary")
    wait_for(lambda: "rusher wins by knockout" in browser.text("#result"))
    assert web.api("/api/leaderboard") == standings and not browser.overflows()
    web.stop()
    return web


FLOWS = [tries_and_enters, submits_and_challenges]
