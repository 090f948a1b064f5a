"""Every number on the web leads to what it counts."""

import re
import shutil
from urllib.parse import urlencode

import pytest
from selenium.webdriver.support.select import Select

from gitserver import commit
from harness import FIXTURES, HOSTILE_NAME, IDLE, ROOT, sampled, wait_for
from ladders import enter, example_files, make_ladder
from webclient import Web

MODELS = {"rusher": "GPT-5", "sniper": "gpt5", "idle": "Other 3.5", "turtle": "other 35"}
RECORD_LINK = r'href="[./]*(matches\?[^"]*)"[^>]*>([\d-]+)</a>'


@pytest.fixture
def ids(arena):
    """A played ladder, an event and an unranked match. Gives the bots' ids by name."""
    make_ladder(arena, [], max_ticks=60)
    ids = {name: enter(arena, name, llm=llm)["id"] for name, llm in MODELS.items()}
    arena.run("tournament")
    arena.run("tournament", *ids.values(), "--seed=7", "--seeds=1", "--name=cup")
    arena.run("match", ids["rusher"], ids["idle"], "--seed=3")
    return ids


def test_every_record_leads_to_exactly_its_fights(arena, ids):
    enter(arena, "sniper", llm="gpt5", extra="# a new version"), arena.run("tournament")
    web = Web(arena)
    for path in "/", "/models", f"/bots/{ids['rusher']}", f"/bots/{ids['sniper']}", "/event/1":
        links = re.findall(RECORD_LINK, web.text(path))
        assert len(links) >= 6, path
        for link, record in links:
            counted = sum(map(int, record.split("-")))
            assert web.api(f"/api/{link}")["total"] == counted, (path, link)
            assert web.text(f"/{link}").count('class="fight"') == counted


def test_the_events_of_a_released_ledger_know_their_fights(arena):
    shutil.copytree(FIXTURES / "ledger-3", arena.home)
    web = Web(arena)
    links = re.findall(RECORD_LINK, web.text("/event/1"))
    assert links
    for link, record in links:
        assert web.api(f"/api/{link}")["total"] == sum(map(int, record.split("-")))


@pytest.mark.parametrize("width, height", sampled([(360, 740), (1280, 900)]))
def test_a_visitor_searches_for_a_bot_and_filters_its_fights(arena, ids, browser, width, height):
    web = Web(arena)
    browser.resize(width, height)
    browser.open(web.url)
    browser.find("[name=q]").send_keys(HOSTILE_NAME + "\n")
    wait_for(lambda: "No bot has that" in browser.text())
    assert browser.find("[name=q]").get_property("value") == HOSTILE_NAME
    browser.find("[name=q]").clear()
    browser.find("[name=q]").send_keys("OTHER idl\n")
    wait_for(lambda: browser.text("h1") == "Bots 1")
    browser.find("td.name a").click()
    assert "Newest losses" in browser.text()
    browser.find("h2 a[href*=matches]").click()
    for name, value in ("rival", ids["rusher"]), ("result", "loss"), ("kind", "event"):
        Select(browser.find(f"[name={name}]")).select_by_value(value)
    browser.find(".filter button").click()
    wait_for(lambda: browser.text("h1") == "Fights 2")
    assert browser.text(".fights").count("event ·") == 2 and not browser.overflows()


def test_a_bad_filter_is_named(arena, ids):
    web = Web(arena)
    assert "win, draw or loss" in web.api("/api/matches?result=won", status=400)["error"]
    web.request("/matches?kind=try", status=400)
    web.request("/matches?bot=nobody", status=404)
    assert "&lt;img" in web.request("/matches?version=%3Cimg%3E").decode()


def test_cards_say_what_they_counted_for_and_have_todays_name(arena, ids):
    commit(arena.folder / "repositories/rusher", example_files("rusher", "renamed", "GPT-5"))
    arena.run("submit", "repositories/rusher", "--no-fight")
    arena.run("tournament", "--new-season", "--seeds=1", *arena.rules(max_ticks=5))
    page = Web(arena).text(f"/matches?bot={ids['rusher']}")
    marks = set(re.findall(r"<small>([\w ]+) · \d{4}-", page))
    assert marks == {"ladder", "season 1", "event", "unranked"}
    assert ">renamed<" in page and ">rusher<" not in page


def test_a_model_is_one_however_it_is_spelt_and_leads_to_its_bots(arena, ids):
    web = Web(arena)
    models = web.api("/api/leaderboard?by=llm")["standings"]
    assert sorted(model["bots"] for model in models) == [1, 1, 2]
    pages = [web.text(link) for link in web.links("/models") if link.startswith("/model/")]
    assert sum(ids["rusher"] in page and ids["sniper"] in page for page in pages) == 1
    assert web.api("/api/bots?q=gpt+5")["total"] == 2


def test_rivals_are_in_order_of_rank(arena, ids):
    web = Web(arena)
    order = [row["id"] for row in web.api("/api/leaderboard")["standings"]]
    rivals = re.findall(r"rival=(\w+)", web.text(f"/bots/{order[1]}"))
    assert rivals == order[:1] + order[2:]


def test_a_record_is_never_over_no_fights_yet(arena, ids):
    enter(arena, "rusher", extra="# a new version")
    arena.run("prune", "--max-size", 0)
    page = Web(arena).text(f"/bots/{ids['rusher']}")
    assert "No fights yet" not in page and "no replay" in page


def test_the_front_page_plays_a_win_and_lists_the_best_before_the_newest(arena, ids, browser):
    web = Web(arena)
    page = web.text("/")
    assert page.index("Try a bot") < page.index("Best fights") < page.index("Newest fights")
    assert "<em>provisional</em> until" in page
    featured = re.search(r'src="watch/(\w+)"', page)[1]
    assert web.api(f"/api/matches/{featured}")["reason"] == "knockout"
    browser.open(web.url)
    browser.watch_frame()


def test_a_final_slash_leads_to_the_same_page(arena, ids):
    web = Web(arena)
    for path in "/models", f"/bots/{ids['idle']}":
        assert web.links(path + "/") == web.links(path)
    assert 'href="../static/site.css"' in web.text("/models/")
    assert web.request("/api/bots/") == web.request("/api/bots")


def test_a_static_site_keeps_published_fights_until_told_to_drop_them(arena, ids):
    def published():
        return {path.name for path in (arena.folder / "public/matches").iterdir()}

    arena.run("site", "public", "--replays", 1)
    before = published()
    assert "only a selection" in (arena.folder / "public/matches.html").read_text()
    arena.run("prune", "--max-size", 0)
    arena.run("tournament", "--new-season", "--seeds=1", *arena.rules(max_ticks=5))
    arena.run("site", "public", "--replays", 1)
    assert published() > before
    arena.run("site", "public", "--replays", 1, "--drop-old")
    of_event = {f"{row['id']}.html" for row in arena.json("matches", "--event=cup")["matches"]}
    past_season = (arena.folder / "public/season/1.html").read_text()
    kept = of_event | set(re.findall(r"matches/(\w+\.html)", past_season))
    assert before - published() and published() - before and published() & before <= kept


def test_a_report_without_its_replays_says_so_and_gives_no_zeros(arena):
    make_ladder(arena, [], seeds=1)
    faulty = "\ndecide = lambda state, notes, own=decide: own(state, notes) if state.tick else 0\n"
    bot = enter(arena, "rusher", "faulty", extra=faulty)["id"]
    arena.run("tournament", bot, "idle", "--seeds=2", "--name=Class")
    web = Web(arena)
    assert " hits and an HP margin" in web.text("/entrant/1-1")
    arena.run("prune", "--max-size=0")
    page = web.text("/entrant/1-1")
    assert "were pruned" in page and "it had 4 faults" in page and "| ? | ? | ? |" in page
    assert "0 hits" not in page and "No mistake" not in page
    assert "It has faulted" in web.text(f"/bots/{bot}")


def test_the_front_page_leads_to_events_beside_a_ladder(arena, ids):
    assert "/event/1" in Web(arena).links("/")


def test_a_large_event_is_searched_on_a_static_site(arena, browser):
    names = ["Zoë Ñ"] + [f"student {number}" for number in range(55)]
    arena.write("form.csv", "name,url\n" + "".join(f"{name},example:idle\n" for name in names))
    arena.run("tournament", "--from=form.csv", "--url-column=url", "--no-fight", "--name=class")
    arena.run("site", "public")
    browser.open((arena.folder / "public/event/1.html").as_uri())
    browser.find("[name=q]").send_keys("zoe\n")
    wait_for(lambda: "Entrants of" in browser.text() and browser.count("tr:not([hidden])") == 1)
    assert browser.text("tr:not([hidden]) .name") == "Zoë Ñ"
    browser.find("[name=q]").send_keys("x")
    assert "No entrant has that" in browser.text()


def test_an_entry_leads_to_its_later_events_and_not_to_a_namesakes(arena):
    arena.run("tournament", "rusher", "idle", "sniper", "--no-fight", "--name=deadline")
    arena.run("tournament", "--entrants=deadline", "--seeds=1", "--name=league")
    arena.run("tournament", "--entrants=league", "--top=2", "--no-fight", "--name=final")
    arena.run("tournament", arena.bot(IDLE + "#", "idle"), "--no-fight", "--name=strangers")
    web = Web(arena)
    went_on = [web.text(f"/entrant/1-{number}").partition("went on to")[2] for number in (1, 2)]
    assert [re.findall(r'button" href="../entrant/(\d)-', page) for page in went_on] == [
        ["2", "3"],
        ["2"],
    ]


def test_a_folder_that_fails_has_its_cause_on_its_page_and_not_its_path(arena):
    arena.write("secret/one/bot.py", "def decide(:"), arena.write("secret/two/main.py", IDLE)
    folders = arena.folder / "secret/one", "secret/two/", "secret/three"
    arena.run("tournament", *folders, "idle", "rusher", "--seeds=1", "--name=class")
    page = Web(arena).text("/event/1")
    assert "bot.py:1: SyntaxError" in page and "its folder has no bot.py" in page
    assert "no bot was found there" in page and "secret" not in page


def test_a_bot_is_found_by_what_people_know_of_it(arena, github):
    url = github.push("ann/lightning", example_files("idle", "Zoë"))
    other = github.push("hannah/bot", example_files("rusher"))
    bot = arena.json("submit", url, other, "--no-fight", *github.trust)["bots"][0]
    web = Web(arena)

    def found(**query):
        return [row["name"] for row in web.api("/api/bots?" + urlencode(query))["bots"]]

    for wanted in "zoe", "ZOË", "lightning", "ann/lightning", url, f"{url}.git", f"#{bot['id']}":
        assert found(q=wanted) == ["Zoë"], wanted
    assert found(owner="ann") == ["Zoë"] and found(q="localhost") == []
    assert "/bots?owner=ann" in web.links("/bots")


def test_a_model_narrows_a_bots_fights(arena, ids):
    def total(query):
        return web.api(f"/api/matches?bot={ids['rusher']}&season=1&{query}")["total"]

    web = Web(arena)
    assert [total(""), total("model=gpt5"), total("model=other+35")] == [12, 8, 0]


def test_every_page_has_a_preview_and_a_refusal_a_plain_heading(arena, ids):
    web = Web(arena)
    previews = ("/", "bots fight"), ("/event/1", "4 bots"), (f"/bots/{ids['idle']}", "of 4")
    for path, words in previews:
        assert words in re.search(r'og:description" content="([^"]*)', web.text(path))[1]
    refusal = web.request("/matches?result=x", status=400, headers={"Accept": "text/html"})
    assert b"<h1>That did not work" in refusal


def test_programs_find_the_events_and_the_description_of_the_api(arena, ids):
    web = Web(arena)
    (listed,) = web.api("/api/events")["events"]
    event = web.api(f"/api/events/{listed['id']}")
    assert event["standings"] == arena.json("leaderboard", "--event=cup")["standings"]
    assert len(event["entrants"]) == 4 and str(arena.folder) not in str(event)
    assert web.request("/openapi.yaml") == (ROOT / "schema/openapi.yaml").read_bytes()
    assert b"Disallow: /jobs/" in web.request("/robots.txt")


def test_a_name_is_not_broken_in_a_word_on_a_phone(arena, browser):
    names = ["Konstantinopolis", "Wolfeschlegel Anne", "x" * 64]
    rows = (f"{name},example:{bot}\n" for name, bot in zip(names, ["idle", "rusher", "sniper"]))
    arena.write("form.csv", "name,url\n" + "".join(rows))
    arena.run("tournament", "--from=form.csv", "--url-column=url", "--seeds=1", "--name=class")
    arena.run("site", "public")
    browser.resize(360, 700)
    browser.open((arena.folder / "public/event/1.html").as_uri())
    lines = "[...document.querySelectorAll('.name bdi')]"
    lines += ".map(name => [name.textContent, name.getClientRects().length])"
    assert dict(browser.evaluate(lines))["Konstantinopolis"] == 1
    assert not browser.overflows()
