"""What the page /try keeps, compares and lets a player change."""

import pytest
import yaml
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from harness import IDLE, deciding, wait_for
from ladders import enter, example_files, make_ladder
from webclient import Web

RUSHER = example_files("rusher")["bot.py"]


@pytest.fixture
def rivals(arena, browser):
    """Opens the page, on a ladder of three. Gives their ids, as they are listed."""
    make_ladder(arena, [], max_ticks=40)
    for number in range(3):
        enter(arena, "idle", f"rival{number}", extra=f"# {number}\n")
    browser.web = Web(arena, "--tries-per-hour", 999)
    browser.open(browser.web.url + "/try")
    listed = Select(browser.find("#rival"))
    wait_for(lambda: browser.count("#idea-in-prompt:not(:empty)"))
    listed.select_by_index(1)
    return [option.get_attribute("value") for option in listed.options[1:]]


def fight(browser, code, number, button="#fight"):
    browser.paste("#answer" if button == "#fight" else "#code", code)
    browser.click(button)
    wait_for(lambda: browser.text("#status").startswith(f"Try {number} "))
    return browser.text("#status")


def test_the_code_can_be_edited_and_keeps_its_idea(browser, rivals):
    browser.resize(390, 664)
    browser.paste("#idea", "stand")
    fight(browser, f"Here:\n```python\n{IDLE}```", 1)
    player = browser.evaluate("document.querySelector('#player').getBoundingClientRect()")
    assert player["top"] >= 0 and player["bottom"] <= 665
    browser.click("#editor summary")
    assert browser.find("#code").get_property("value") == IDLE
    browser.paste("#idea", "another")
    assert "better than try 1" in fight(browser, RUSHER, 2, "#fight-code")
    fight(browser, "", 3)
    browser.paste("#name", "n"), browser.paste("#llm", "m")
    assert yaml.safe_load(browser.download("#save-manifest"))["prompt"] == "stand"
    assert browser.download("#save-code") == RUSHER


def test_a_try_is_compared_with_a_like_one_or_the_one_that_is_chosen(browser, rivals):
    fight(browser, IDLE, 1)
    browser.click("#add-rival")
    browser.press(Keys.DOWN, Keys.DOWN, Keys.DOWN)
    assert browser.count("#rivals [title=Remove]") == 1
    browser.driver.refresh()
    wait_for(lambda: browser.count("#add-rival"))
    assert browser.find("#rival").get_property("value") == rivals[2]
    assert fight(browser, RUSHER, 2) == "Try 2 won 12, drew 0 and lost 0: 100% of the points."
    Select(browser.find("#versus")).select_by_value("1")
    assert "better than try 1: 100% against 50% in the same 6 fights" in browser.text("#status")
    assert "not compared" in fight(browser, deciding("1 / 0"), 3)


def test_pastes_without_code_push_out_no_bot(browser, rivals):
    fight(browser, IDLE, 1)
    for number in range(2, 24):
        fight(browser, "I cannot.", number)
    assert browser.text("#tries").split().count("Try") == 2 and "Try 1" in browser.text("#tries")


def test_a_second_tab_does_not_bring_back_what_was_forgotten(browser, rivals):
    fight(browser, IDLE, 1)
    driver, first = browser.driver, browser.driver.current_window_handle
    driver.switch_to.new_window()
    try:
        browser.open(browser.web.url + "/try")
        wait_for(lambda: browser.count("#tries tr"))
        driver.execute_script("window.confirm = () => true")
        browser.click("#forget")
    finally:
        driver.close()
        driver.switch_to.window(first)
    wait_for(lambda: browser.evaluate("document.querySelector('#earlier')?.hidden"))
    browser.paste("#idea", "saved again")
    assert "def decide" not in browser.evaluate("JSON.stringify(localStorage)")


def test_it_does_not_claim_to_go_on_asking_about_a_try_that_has_ended(browser, rivals):
    fight(browser, "I cannot.", 1)
    browser.web.stop()
    browser.click("#tries button")
    wait_for(lambda: "does not answer" in browser.text("#notice"))
    assert "goes on asking" not in browser.text("#notice") and browser.errors()
