"""The exported page, in a real browser."""

import pytest
from selenium.webdriver.common.keys import Keys

from harness import HOSTILE_NAME, HOSTILE_YAML, deciding, wait_for

CHATTY = """
    print("</script><b>says", state.tick, "\\033[2J")
    if state.tick == 3:
        raise ValueError("<i>private</i>")
    return {"type": "attack_ranged"}, memory"""


@pytest.fixture
def page(arena):
    """Against the rusher, it fires from tick 0, faults on 3, and lands its first shot on 9."""
    bot = arena.bot(deciding(CHATTY), files={"bot.yaml": HOSTILE_YAML})
    arena.run("match", bot, "rusher", "--replay", "fight.gz")
    arena.run("export", "fight.gz", "-o", "fight.html")
    return (arena.folder / "fight.html").as_uri()


def picture(browser):
    return browser.evaluate("document.querySelector('#arena').toDataURL()")


def test_a_deep_link_opens_paused_at_its_tick_with_no_request(browser, page):
    browser.open(page + "#t=9")
    assert browser.text("#tick") == "tick 9 / 24" and browser.text("#corner-b .hp") == "85"
    assert browser.text("#panel-a .act").lower() == "shot hits for 15"
    assert "move_and_rotate dx=-35" in browser.text("#panel-b")
    assert browser.text("#corner-a .ammo") == "●●●●○"
    assert browser.text("#corner-a .cooldown") == "wait 10"
    assert browser.find("#play").get_attribute("aria-label") == "Play"
    assert [url.partition("#")[0] for url in browser.requests() if url != "data:,"] == [page]


def test_the_buttons_and_keys_steer_it(browser, page):
    browser.open(page + "#t=0")
    assert "out of range" in browser.text("#panel-a")
    for control, tick in [("#step", 1), ("#next", 3), ("#next", 9), ("#back", 8), ("#previous", 3)]:
        browser.find(control).click()
        assert browser.text("#tick") == f"tick {tick} / 24"
    for key, tick in [(Keys.RIGHT, 4), ("n", 9), (Keys.LEFT, 8), ("p", 3), (Keys.END, 24)]:
        browser.press(key)
        assert browser.driver.current_url.endswith(f"#t={tick}")
    assert "rusher wins by knockout" in browser.text("#result")
    before = picture(browser)
    browser.press("r")
    assert browser.find("#rings").is_selected() and picture(browser) != before
    browser.press(Keys.HOME, "+", "+")
    assert browser.find("#speed").get_attribute("value") == "4"
    assert not browser.find("#result").is_displayed()
    browser.find("#seek").click()
    assert browser.text("#tick") in ("tick 11 / 24", "tick 12 / 24")
    browser.press(" ")
    wait_for(browser.find("#result").is_displayed)


def test_it_plays_by_itself_and_hurries_through_a_lull(arena, browser):
    arena.run("match", "idle", "idle", "--replay", "fight.gz")
    arena.run("export", "fight.gz", "-o", "fight.html")
    browser.open((arena.folder / "fight.html").as_uri())
    wait_for(lambda: "no hits" in browser.text("#hurry"))
    wait_for(browser.find("#result").is_displayed, seconds=40)  # unhurried, it takes 62


def test_hostile_names_and_logs_stay_text(browser, page):
    browser.open(page + "#t=3")
    assert browser.text("#corner-a h2") == browser.text("#corner-a .model") == HOSTILE_NAME
    assert browser.driver.title.startswith(HOSTILE_NAME)
    panel = browser.text("#panel-a")
    assert "</script><b>says 3" in panel and "ValueError: <i>private</i>" in panel
    assert 'File "bot.py", line 4' in panel and "\033" not in panel
    assert browser.evaluate("document.querySelectorAll('img, .notes b, .notes i').length") == 0


def test_it_fits_a_phone_and_is_sharp_there(browser, page):
    browser.resize(360, 740, density=3)
    browser.open(page + "#t=3")
    assert not browser.overflows()
    canvas = browser.find("#arena")
    wait_for(lambda: int(canvas.get_attribute("width")) == 3 * canvas.size["width"] > 900)
    assert browser.evaluate("document.querySelector('#play').getBoundingClientRect().bottom") < 740


@pytest.mark.parametrize("format", ["html", "json"])
def test_no_logs_leaves_out_prints_tracebacks_and_messages(arena, page, format):
    whole = arena.run("export", "fight.gz", "--format", format).stdout
    arena.run("export", "fight.gz", "-o", f"bare.{format}", "--no-logs")
    bare = (arena.folder / f"bare.{format}").read_text()
    assert all(word in whole and word not in bare for word in ("b>says", "private", "Traceback"))
    if format == "json":
        arena.run("verify", "bare.json")
