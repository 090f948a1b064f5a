"""The exported page, in a real browser."""

import base64
import io
import re

import pytest
from PIL import Image
from selenium.webdriver.common.keys import Keys

from gitserver import commit
from harness import FIXTURES, HOSTILE_NAME, HOSTILE_YAML, deciding, wait_for
from ladders import example_files, make_ladder
from webclient import Web

CHATTY = """
    print("</script><b>says", state.tick, "\\033[2J")
    if state.tick == 3:
        raise ValueError("<i>private</i>")
    return {"type": "attack_ranged"}, memory"""


@pytest.fixture
def page(arena):
    """Against the rusher, it fires from tick 0, faults on 3, and lands its first shot on 9."""
    bot = arena.bot(deciding(CHATTY), files={"bot.yaml": HOSTILE_YAML})
    return exported(arena, bot, "rusher")


def exported(arena, *match):
    arena.run("match", *match, "--replay", "fight.gz")
    arena.run("export", "fight.gz", "-o", "fight.html")
    return (arena.folder / "fight.html").as_uri()


def box(browser, selector):
    return browser.evaluate(f"document.querySelector('{selector}').getBoundingClientRect()")


def picture(browser):
    return browser.evaluate("document.querySelector('#arena').toDataURL()")


def shows_red(browser):
    image = Image.open(io.BytesIO(base64.b64decode(picture(browser).partition(",")[2])))
    return any(red > 240 and green < 20 for red, green, *_ in image.getdata())


def test_a_deep_link_opens_paused_at_its_tick_with_no_request(browser, page):
    browser.open(page + "#t=9")
    assert browser.text("#tick") == "tick 9" and browser.text("#corner-b .hp") == "85"
    assert browser.text("#panel-a .act").lower() == "shot hits for 15"
    assert "move_and_rotate dx=-35" in browser.text("#panel-b")
    assert browser.text("#corner-a .ammo") == "●●●●○"
    assert browser.text("#corner-a .cooldown") == "wait 10"
    assert browser.find("#play").get_attribute("aria-label") == "Play"
    assert [url.partition("#")[0] for url in browser.requests() if url != "data:,"] == [page]


def test_a_paused_tick_shows_nothing_of_an_earlier_one(arena, browser):
    shoots = 'if state.tick in (9, 17):\n    return {"type": "attack_ranged"}, memory'
    page = exported(arena, arena.bot(deciding(shoots)), "rusher")
    browser.open(page + "#t=9")
    spy = "window.words = []; CanvasRenderingContext2D.prototype.fillText = t => words.push(t)"
    assert browser.text("#remark") == "First blood to mine"
    browser.driver.execute_script(spy)
    browser.press(Keys.RIGHT)
    assert browser.text("#remark") == "" and browser.evaluate("words") == []
    browser.press(Keys.LEFT)
    assert "−15" in browser.evaluate("words")
    browser.press(*[Keys.RIGHT] * 8)
    assert "3 ticks too early" in browser.text("#panel-a .act")


def test_the_buttons_and_keys_steer_it(browser, page):
    browser.open(page + "#t=0")
    assert "out of range" in browser.text("#panel-a")
    for control, tick in [("#step", 1), ("#next", 3), ("#next", 4), ("#next", 9), ("#back", 8)]:
        browser.find(control).click()
        assert browser.text("#tick") == f"tick {tick}"
    for key, tick in [("p", 4), (Keys.RIGHT, 5), ("n", 9), (Keys.LEFT, 8), (Keys.END, 24)]:
        browser.press(key)
        assert browser.driver.current_url.endswith(f"#t={tick}")
    assert "rusher wins by knockout" in browser.text("#outcome")
    before = picture(browser)
    browser.press("r")
    assert browser.find("#rings").is_selected() and picture(browser) != before
    browser.press(Keys.HOME, "+", "+", "i")
    assert browser.find("#speed").get_attribute("value") == "4"
    assert not browser.find("#result").is_displayed()
    browser.find("#seek").click()
    assert browser.text("#tick") in ("tick 11", "tick 12")
    browser.press(" ")
    wait_for(browser.find("#result").is_displayed)


def test_it_plays_by_itself_and_hurries_through_a_lull(arena, browser):
    browser.open(exported(arena, "idle", "idle"))
    wait_for(lambda: "no hits" in browser.text("#hurry"))
    wait_for(browser.find("#result").is_displayed, seconds=40)  # unhurried, it takes 62


def test_hostile_names_and_logs_stay_text(browser, page):
    browser.open(page + "#t=3")
    assert browser.text("#corner-a h2") == browser.text("#corner-a .model") == HOSTILE_NAME
    assert "</script><b>says 0" in browser.text("#moments-a")
    assert browser.driver.title.startswith(HOSTILE_NAME)
    panel = browser.text("#panel-a")
    assert "</script><b>says 3" in panel and "ValueError: <i>private</i>" in panel
    assert 'File "bot.py", line 4' in panel and "\033" not in panel
    assert browser.evaluate("document.querySelectorAll('img, .panel b, .panel i').length") == 0


def test_it_fits_a_phone_and_is_sharp_there(browser, page):
    browser.resize(360, 740, density=3)
    browser.open(page + "#t=3")
    assert not browser.overflows()
    canvas = browser.find("#arena")
    wait_for(lambda: int(canvas.get_attribute("width")) == 3 * canvas.get_property("clientWidth"))
    assert canvas.size["width"] > 300
    assert browser.evaluate("document.querySelector('#play').getBoundingClientRect().bottom") < 740


@pytest.mark.parametrize("format", ["html", "json"])
def test_no_logs_leaves_out_prints_tracebacks_and_messages(arena, page, format):
    whole = arena.run("export", "fight.gz", "--format", format).stdout
    arena.run("export", "fight.gz", "-o", f"bare.{format}", "--no-logs")
    bare = (arena.folder / f"bare.{format}").read_text()
    assert all(word in whole and word not in bare for word in ("b>says", "private", "Traceback"))
    if format == "json":
        arena.run("verify", "bare.json")


def test_it_opens_with_the_bots_gives_nothing_away_and_ends_with_the_story(arena, browser):
    browser.open(exported(arena, "turtle", "rusher"))
    opening = browser.evaluate("document.querySelector('#opening').textContent").split()
    assert opening == ["turtle", "by", "Claude", "rusher", "by", "Claude", "vs"]
    browser.press(Keys.HOME, *[Keys.RIGHT] * 9)
    assert browser.text("#remark") == "First blood to turtle"
    assert not any(word in browser.text() for word in ("wins", "26", "swing"))
    beyond = "c.getContext('2d').getImageData(c.width / 2, 0, c.width / 2, c.height).data"
    assert not browser.evaluate(f"(c => {beyond}.some(Boolean))(document.querySelector('#chart'))")
    browser.click("#end")
    assert browser.text("#verdict") == "rusher wins by knockout"
    assert browser.text("#cause") == "A swing for 5 ended it, with 70 HP to spare."
    assert browser.text("#figures-a").split() == ["turtle", "30", "2", "0", "10"]
    assert "ended on tick 26" in browser.text("#detail") and browser.text("#tick") == "tick 26"
    browser.click("#again")
    wait_for(lambda: not browser.find("#result").is_displayed())


@pytest.mark.parametrize(
    "size", [(320, 568), (568, 320), (844, 390), (1280, 800), (1366, 650), (1080, 1920)], ids=str
)
def test_all_fits_every_screen_and_the_result_covers_nothing(arena, browser, size):
    bot = arena.bot(deciding("pass"), files={"bot.yaml": HOSTILE_YAML})
    page = exported(arena, bot, bot, *arena.rules(max_ticks=5000))
    browser.resize(*size)
    browser.open(page)
    for key, parts in [
        (Keys.RIGHT, ["#corner-a .hp", "#corner-b .hp", "#corner-b small", "#seek"]),
        (Keys.END, ["#verdict", "#again", "#picture"]),
        ("i", ["#previous", "#next", "#seek"]),
    ]:
        browser.press(key)
        for part in ["#arena", "#play", "#full", *parts]:
            place = box(browser, part)
            assert place["width"] > 0 <= min(place["left"], place["top"]), part
            assert place["right"] <= size[0] and place["bottom"] <= size[1], part
        stage, result = box(browser, "#arena"), box(browser, "#result")
        assert min(stage["width"], stage["height"]) > 170 and not browser.overflows()
        assert not result["width"] or (
            result["top"] >= stage["bottom"]
            or result["left"] >= stage["right"]
            or result["right"] <= stage["left"]
        )


@pytest.mark.parametrize("size", [(320, 454), (375, 553)], ids=str)
def test_a_small_phone_can_step_share_and_inspect_with_the_arena_in_sight(arena, browser, size):
    match = arena.json("match", "turtle", "rusher")["id"]
    browser.resize(*size)
    browser.open(f"{Web(arena).url}/matches/{match}")
    browser.press(Keys.HOME, Keys.RIGHT)
    browser.find("#step").click()
    assert browser.text("#tick") == "tick 1" and browser.find("#copy-here").is_displayed()
    assert box(browser, "#full")["right"] <= size[0]
    browser.find("#inspect").click()
    browser.click("#moments-b .what")
    place = box(browser, "#arena")
    assert place["height"] > 240 and place["top"] >= 0 and place["bottom"] <= size[1]


def test_space_plays_after_a_click_and_playing_clears_the_address(browser, page):
    browser.open(page + "#t=4")
    browser.click("#step")
    assert browser.driver.current_url.endswith("#t=5")
    browser.press(" ")
    wait_for(lambda: "rusher wins" in browser.text("#outcome"))
    assert browser.driver.current_url == page


def test_a_moment_or_a_number_leads_to_its_tick(browser, page):
    browser.open(page)
    browser.press("i")
    moments = browser.text("#moments-a")
    assert "</script><b>says 0 \ufffd[2J ×25" in moments and "(out of range) ×8" in moments
    browser.click("#moments-a .fault .what")
    assert browser.text("#tick") == "tick 3"
    panel = browser.text("#panel-a .notes")
    assert panel.index("says 3") < panel.index("Traceback")
    browser.press("g", "17", Keys.ENTER)
    assert browser.text("#tick") == "tick 17" and browser.driver.current_url.endswith("#t=17")


def test_inspecting_shows_exact_actions_marks_and_why_prints_stop(arena, browser):
    body = """
        print("x" * 40000)
        draw.circle(50, 50, 20, "#ff0000")
        return {"type": "move", "dx": 1 / 3, "dy": -1e-7}, memory"""
    bot = arena.bot(deciding(body, "from botarena import draw"))
    rules = arena.rules(max_ticks=9, starting_hp=3819000.5)
    browser.open(exported(arena, bot, "idle", *rules) + "#t=5")
    assert browser.text("#panel-a .action") == "move dx=0.3333333333333333 dy=-1e-7"
    assert "log reached the limit on tick 1" in browser.text("#panel-a")
    assert browser.text("#corner-a .hp") == "3819000.5"
    assert shows_red(browser)
    browser.press("i")
    assert not shows_red(browser)


def test_a_black_label_has_a_light_edge_and_a_hidden_one_is_announced(arena, browser):
    bot = arena.bot(deciding("draw.label(97, 97, 'far', 'black')", "from botarena import draw"))
    browser.open(exported(arena, bot, "rusher") + "#t=18")
    assert "out of view: 1" in browser.text("#widen")
    spy = "CanvasRenderingContext2D.prototype.strokeText = function () { edge = this.strokeStyle }"
    browser.driver.execute_script(spy)
    browser.click("#widen")
    assert not browser.find("#widen").is_displayed() and browser.evaluate("edge") == "#e9eef9"


def test_a_forfeit_says_why_and_namesakes_are_told_apart(arena, browser):
    bot = arena.bot(deciding("assert state.own_position.x < 50, '<b>no</b>'"))
    browser.open(exported(arena, bot, bot))
    browser.press(Keys.END)
    assert browser.text("#verdict") == "mine (A) wins by forfeit"
    assert browser.text("#cause").startswith("mine (B) raised an exception, which made 5 faults")
    assert "bot.py:2: AssertionError: <b>no</b>" in browser.text("#cause")
    assert browser.text("#corner-b h2").split() == ["mine", "(B)"]


def test_with_reduced_motion_it_waits_and_the_camera_stands_still(browser, page):
    feature = {"name": "prefers-reduced-motion", "value": "reduce"}
    browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})
    try:
        browser.open(page)
        assert browser.find("#play").get_attribute("aria-label") == "Play"
        assert browser.find("#opening").is_displayed() and not browser.find("#follow").is_selected()
    finally:
        browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


def test_a_download_offers_no_link_to_itself_and_its_picture_names_the_bots(arena, browser):
    browser.open(exported(arena, "turtle", "rusher"))
    browser.press(Keys.END)
    assert not browser.find("#copy").is_displayed()
    browser.driver.execute_script(
        "window.words = []; CanvasRenderingContext2D.prototype.fillText = t => words.push(t);"
        "HTMLAnchorElement.prototype.click = () => {};"
    )
    browser.click("#picture")
    assert browser.evaluate("words.slice(-3)") == ["turtle", "rusher", "rusher wins by knockout"]


def test_full_screen_is_one_click(browser, page):
    browser.open(page)
    browser.click("#full")
    wait_for(lambda: browser.evaluate("document.fullscreenElement?.className") == "viewer")
    browser.press("f")
    wait_for(lambda: browser.evaluate("!document.fullscreenElement"))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("replays/*")), ids=lambda path: path.name)
def test_a_replay_of_each_released_format_plays(arena, browser, path):
    arena.run("export", path, "-o", "old.html")
    browser.open((arena.folder / "old.html").as_uri())
    browser.watch()
    browser.press("i", Keys.END)
    assert browser.text("#outcome") and not browser.errors()


def test_on_the_web_it_has_ranks_prompts_named_downloads_and_a_rematch(arena, browser):
    make_ladder(arena, [], max_ticks=40)
    ids = []
    for example in "idle", "rusher":
        manifest = {"bot.yaml": f"name: Twin\nllm: x\nprompt: be a <b>{example}</b>"}
        commit(arena.folder / example, example_files(example) | manifest)
        ids.append(arena.json("submit", arena.folder / example)["bots"][0]["id"])
    web = Web(arena, "--url", "https://arena.example")
    match = web.api("/api/matches")["matches"][0]["id"]
    browser.resize(320, 568)
    browser.open(f"{web.url}/matches/{match}")
    opening = browser.evaluate("document.querySelector('#opening').textContent")
    assert all(words in opening for words in ("ranked 1", "ranked 2", "be a <b>idle</b>", *ids))
    browser.press(Keys.END)
    assert browser.text("#verdict") == f"Twin #{ids[1]} wins by knockout"
    assert box(browser, "#play")["bottom"] <= 568 and box(browser, "#arena")["height"] > 100
    name = f"Twin-vs-Twin-{match[:8]}"
    assert browser.find(".after a").get_attribute("download") == f"{name}.gif"
    saved = web.text(f"/files/{match}.html")
    assert web.response.headers["Content-Disposition"] == f'attachment; filename="{name}.html"'
    assert f"https://arena.example/matches/{match}" in saved and all(id in saved for id in ids)
    browser.click("#rematch")
    wait_for(lambda: re.search(f"/matches/(?!{match})", browser.driver.current_url))
    rematch = web.api("/api/matches")["matches"][0]
    assert rematch["kind"] == "challenge" and rematch["id"] in browser.driver.current_url

    for replay in arena.home.glob("replays/*/*"):
        replay.write_bytes(b"")
    browser.open(f"{web.url}/matches/{web.api('/api/matches')['matches'][2]['id']}")
    assert "could not be loaded" in browser.text() and browser.errors()
