"""A knockout's play-through, as a presenter drives it."""

import pytest
from selenium.webdriver.common.keys import Keys

from bad_link import BadLink
from harness import IDLE, sampled, wait_for
from webclient import Web


def project(arena, browser, entrants):
    bots = [arena.bot(f"{IDLE}#{n}", f"The team with number {n}") for n in range(entrants - 1)]
    rules = arena.rules(max_ticks=2000)
    arena.run("tournament", "rusher", *bots, "--knockout", "--seeds=1", "--name=Cup", *rules)
    browser.resize(1920, 1080)
    browser.open(Web(arena).url + "/bracket/1")


def in_frame(browser, expression):
    inside = "document.querySelector('iframe').contentDocument"
    return browser.evaluate(f"(d => {expression})({inside})")


def await_fight(browser, number):
    wait_for(lambda: f"fight {number} of" in browser.text("#stage"))
    wait_for(lambda: in_frame(browser, "d.querySelector('.projected') !== null"))


@pytest.mark.parametrize("entrants", sampled([12, 16]))
def test_the_bracket_is_in_view_and_space_after_a_skip_skips_no_more(arena, browser, entrants):
    project(arena, browser, entrants)
    outside = """[...document.querySelectorAll('.tie')].map(tie => tie.getBoundingClientRect())
        .filter(box => box.top < 0 || box.bottom > 1080 || box.right > 1920).length"""
    for _ in range(entrants - 2):
        assert browser.evaluate(outside) == 0
        browser.find("#skip").click()
    browser.press(" ")
    await_fight(browser, 1)
    assert "champion" not in browser.text()


def test_the_remote_works_after_a_click_in_the_fight_and_the_speed_stays(arena, browser):
    project(arena, browser, 2)
    browser.press(Keys.PAGE_DOWN)
    await_fight(browser, 1)
    browser.find("iframe").click()
    browser.press("-", "-", Keys.PAGE_DOWN)
    wait_for(lambda: "1 – 0" in browser.text("#caption"))
    browser.press(Keys.PAGE_DOWN)
    await_fight(browser, 2)
    assert in_frame(browser, "d.querySelector('#speed').value") == "0.25"
    browser.press(Keys.PAGE_UP)
    await_fight(browser, 1)


def test_with_reduced_motion_no_fight_is_scored_unseen(arena, browser):
    feature = {"name": "prefers-reduced-motion", "value": "reduce"}
    browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})
    try:
        project(arena, browser, 2)
        browser.press(" ")
        await_fight(browser, 1)
        browser.press(" ")
        wait_for(lambda: in_frame(browser, "d.querySelector('#seek').value > 0"))
        assert "fight 1 of 2" in browser.text("#stage")
    finally:
        browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


def test_a_fight_that_does_not_load_is_not_scored_and_the_speed_outlasts_a_reload(arena, browser):
    project(arena, browser, 2)
    with BadLink(browser.driver.current_url.removesuffix("/bracket/1#0")) as link:
        first = browser.evaluate("document.querySelector('.tie-fight').dataset.page").split("/")[-1]
        link.lost = f"/files/{first}.js"
        browser.open(link.url + "/bracket/1")
        browser.press("+", Keys.PAGE_DOWN)
        wait_for(lambda: "did not load" in browser.text("#caption"))
        assert "0 – 0" in browser.text("#caption")
        link.lost = None
        browser.driver.refresh()
        await_fight(browser, 1)
        assert in_frame(browser, "d.querySelector('#speed').value") == "2"
    browser.errors()  # the lost file


def test_f_fills_the_screen_though_the_fight_has_no_focus(arena, browser):
    project(arena, browser, 2)
    for is_full in True, False:
        browser.press("f")
        wait_for(lambda: browser.evaluate("Boolean(document.fullscreenElement)") == is_full)
