"""Pages say who overtook a bot and what a fight's rules are, and fit every screen."""

import json
import re

import pytest

from device import StaticHost
from harness import sampled, wait_for
from ladders import enter, make_ladder
from webclient import Web


def test_a_newcomer_is_told_who_passed_it_before_any_tournament(arena, browser):
    make_ladder(arena, [], max_ticks=60)
    ids = [enter(arena, "idle")["id"]]
    arena.run("submit", arena.folder / "repositories/idle")
    for example in "turtle", "rusher":
        enter(arena, example)
        arena.run("submit", arena.folder / "repositories" / example)
    web = Web(arena)
    assert "passed by rusher" in web.text(f"/bots/{ids[0]}/feed.xml")
    arena.run("site", "public")
    page = (arena.folder / f"public/bots/{ids[0]}.html").read_text()
    fight = re.search(r'rusher</bdi></a> \(<a href="\.\./(.*?)"', page)[1]
    assert "rusher" in (arena.folder / "public" / fight).read_text() and "Newest losses" in page
    with StaticHost(arena.folder / "public") as host:
        browser.open(host.url)
        browser.paste("[name=q]", "TURT")
        browser.click(".search button")
        wait_for(lambda: "bots.html" in browser.driver.current_url and browser.count("tr[hidden]"))
        assert "turtle" in browser.text("tbody") and "rusher" not in browser.text("tbody")


@pytest.mark.parametrize("width", sampled([320, 390, 768, 1920]))
def test_a_hill_fight_explains_itself_and_agrees_with_show(arena, browser, width):
    match = arena.json("match", "maverick", "solver", "--rules=hill")
    arena.run("export", match["id"], "-o", "fight.html")
    browser.resize(width, 740)
    browser.open((arena.folder / "fight.html").as_uri())
    assert re.search("Hill rules.*loses 2 HP a tick.*parries", browser.text("#terms"))
    browser.click("#end")
    rows = [browser.text(f"#figures-{name}").split() for name in ("headings", "a", "b")]
    shown = arena.run("show", match["id"]).stdout
    film = browser.evaluate("fight.film")
    for side, row in enumerate(rows[1:]):
        figures = dict(zip(rows[0], row[1:]))
        told = re.search(rf"^{'AB'[side]} .*", shown, re.M)[0].split()[-6:-1]
        assert [figures.get(key, "0") for key in "hill hits misses blocks parries".split()] == told
        for kind, key in ("hit", "hits"), ("miss", "misses"), ("parry", "parries"):
            own = [one for one in film["moments"] if (one["side"], one["kind"]) == (side, kind)]
            ticks = sum(last - first + 1 for one in own for first, last in one["runs"])
            assert ticks == int(figures[key])
    cut = "[...document.querySelectorAll('#figures-headings th, .result td')]"
    assert not browser.evaluate(f"{cut}.some(cell => cell.scrollWidth > cell.clientWidth + 1)")
    assert not browser.overflows()
    for remark in film["remarks"][:-1]:
        beats = sum(1 / speed for speed in film["speeds"][remark["from"]:remark["until"]])
        assert beats / film["beatsASecond"] > 0.85, json.dumps(remark)


def test_an_event_gives_its_rules_in_words(arena):
    arena.run("tournament", "idle", "rusher", "--name=Cup", "--rules=hill", "--seeds=1")
    page = Web(arena).text("/event/1")
    assert re.search("Rules: hill.*loses 2 HP a tick.*<dt>parry</dt><dd>on</dd>", page, re.S)


def test_a_small_site_still_has_a_fight_with_each_passer(arena):
    make_ladder(arena, [], max_ticks=200)
    ids = []
    for example in "idle", "wanderer", "sniper", "turtle", "rusher", "flanker":
        ids.append(enter(arena, example)["id"])
        arena.run("submit", arena.folder / "repositories" / example)
    arena.run("site", "public", "--replays=1")
    passes = arena.sql("SELECT bot, passer FROM passes")
    linked = 0
    for bot in ids:
        page = (arena.folder / f"public/bots/{bot}.html").read_text()
        fights = re.findall(r'</bdi></a> \(<a href="\.\./(.*?)">watch them fight', page)
        assert all((arena.folder / "public" / fight).exists() for fight in fights)
        linked += len(fights)
    assert linked == len(passes) > len(ids)


def test_a_fight_under_other_rules_offers_no_rematch(arena):
    make_ladder(arena, ["idle", "rusher"], seeds=1, max_ticks=30)
    arena.run("tournament")
    path = "/matches/" + arena.json("matches")["matches"][0]["id"]
    web = Web(arena)
    assert 'id="rematch"' in web.text(path)
    arena.run("tournament", "--new-season", *arena.rules(max_ticks=20))
    wait_for(lambda: "No rematch" in web.text(path))
    assert 'id="rematch"' not in web.text(path)


@pytest.mark.parametrize("width", sampled([320, 390]))
def test_a_long_name_pushes_no_figure_off_the_screen(arena, browser, width):
    make_ladder(arena, ["idle"], max_ticks=30)
    enter(arena, "rusher", "W" * 64, llm="m" * 64)
    browser.resize(width, 740)
    browser.open(Web(arena).url)
    edges = "[...document.querySelectorAll('.record')].map(it => it.getBoundingClientRect().right)"
    assert 0 < max(browser.evaluate(edges)) < width and browser.count(".top nav a") <= 5
