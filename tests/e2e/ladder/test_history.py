"""Each bot's place from run to run: its chart, who passed it, the movers, feeds and badges."""

import contextlib
import itertools
import random
import sqlite3
from xml.etree import ElementTree

import pytest

from bench.big_ledger import add_bots
from gitserver import commit
from harness import HOSTILE_NAME, HOSTILE_YAML
from ladders import enter, example_files, make_ladder
from links import dead_links
from webclient import Web

ATOM = {"": "http://www.w3.org/2005/Atom"}


def entries(feed):
    root = ElementTree.fromstring(feed)
    assert all(root.findtext(part, namespaces=ATOM) for part in ("id", "title", "updated"))
    found = root.findall("entry", ATOM)
    assert len({entry.findtext("id", namespaces=ATOM) for entry in found}) == len(found)
    parts = "title", "summary"
    return [". ".join(entry.findtext(part, namespaces=ATOM) for part in parts) for entry in found]


@pytest.fixture
def ids(arena):
    """`climber` is last in the first run, and passes the other two with its second version."""
    make_ladder(arena, ["sniper", "turtle"], seeds=1, max_ticks=200)
    enter(arena, "idle", "climber")
    arena.run("tournament")
    folder = arena.folder / "repositories/climber"
    commit(folder, {"bot.py": example_files("flanker")["bot.py"], "bot.yaml": HOSTILE_YAML})
    standings = arena.json("tournament", "--refresh")["standings"]
    assert standings[0]["name"] == HOSTILE_NAME
    return [row["id"] for row in standings]


def test_the_pages_and_feeds_tell_who_passed_whom(arena, ids):
    climber, _, passed = ids
    rows = arena.sql("SELECT count(*) FROM places")
    arena.run("tournament")
    assert arena.sql("SELECT count(*) FROM places") == rows
    web = Web(arena)
    assert f"{HOSTILE_NAME}</bdi></a> rose from rank 3 to 1" in web.text("/")
    page = web.text(f"/bots/{climber}")
    assert page.count("<polyline") == 2 and ">v2</text>" in page and "passed by" not in page
    assert f"{web.url}/bots/{climber}/badge.svg" in page
    assert f"matches?bot={passed}&rival={climber}" in web.text(f"/bots/{passed}")
    latest, first = entries(web.request(f"/bots/{passed}/feed.xml"))
    assert web.response.headers["Content-Type"] == "application/atom+xml"
    assert "fell from rank 1 to 2" in latest and f"passed by {HOSTILE_NAME}." in latest
    assert "came in at rank 1" in first
    assert entries(web.request("/feed.xml"))[0].startswith(f"{HOSTILE_NAME} takes the lead")
    badge = ElementTree.fromstring(web.request(f"/bots/{climber}/badge.svg"))
    assert "rank 1 of 3" in "".join(badge.itertext())
    web.request("/bots/nobody/badge.svg", status=404)

    arena.sql("UPDATE runs SET ended_at = ended_at - 8 * 86400")
    assert "week's movers" not in web.text("/")
    arena.run("tournament", "--new-season", "--seeds=1", *arena.rules(max_ticks=200))
    assert "week's movers" not in web.text("/") and ">season 2<" in web.text(f"/bots/{climber}")


def test_a_static_site_has_it_all_and_erasing_takes_it_away(arena, ids):
    climber, _, passed = ids
    public = arena.folder / "public"
    arena.run("site", public, "--url=https://arena.example/sub")
    assert arena.json("site", public, "--url=https://arena.example/sub")["written"] == 0
    assert "movers" in (public / "index.html").read_text() and dead_links(public) == []
    assert "watch them fight" in (public / f"bots/{passed}.html").read_text()
    feed = (public / f"bots/{passed}/feed.xml").read_text()
    assert f'"https://arena.example/sub/bots/{passed}.html#history"' in feed
    assert (public / f"bots/{climber}/badge.svg").exists()
    arena.run("retire", "--erase", climber)
    arena.run("site", public)
    assert not (public / f"bots/{climber}").exists() and dead_links(public) == []
    for name in "feed.xml", f"bots/{passed}/feed.xml", f"bots/{passed}.html", "index.html":
        assert "onerror" not in (public / name).read_text()
    tables = "SELECT * FROM places", "SELECT * FROM passes", "SELECT * FROM moves"
    assert climber not in str([arena.sql(table) for table in tables])


def test_a_bot_that_is_passed_and_keeps_its_rank_is_told_in_its_feed(arena):
    make_ladder(arena, [], seeds=1)
    with contextlib.closing(sqlite3.connect(arena.home / "ledger.db")) as ledger, ledger:
        add_bots(ledger, 3)
    for outcomes in "ww", "ll":  # the order is reversed, so the middle bot stays second
        for pair in itertools.combinations(range(11, 14), 2):
            arena.sql("REPLACE INTO pairings VALUES (1, ?, ?, ?, 0)", *pair, outcomes)
        first, middle, _ = arena.json("tournament")["standings"]
    latest, _ = entries(Web(arena).request(f"/bots/{middle['id']}/feed.xml"))
    assert f"passed by {first['label']}" in latest


def test_the_movers_give_a_newcomers_present_rank(arena, ids):
    enter(arena, "rusher", "newcomer")
    rows = arena.json("tournament")["standings"]
    row = next(row for row in rows if row["name"] == "newcomer")
    web = Web(arena)
    assert f"newcomer</bdi></a> is new, and now has rank {row['rank']}" in web.text("/")


def test_the_passers_are_the_nearest_five_that_were_behind(arena):
    make_ladder(arena, [], seeds=1)
    chance, before = random.Random(1), {}
    with contextlib.closing(sqlite3.connect(arena.home / "ledger.db")) as ledger, ledger:
        add_bots(ledger, 30)
    for run in range(1, 4):
        with contextlib.closing(sqlite3.connect(arena.home / "ledger.db")) as ledger, ledger:
            for pair in itertools.combinations(range(11, 41), 2):
                outcomes = chance.choice(["ww", "wl", "ll"])
                ledger.execute("REPLACE INTO pairings VALUES (1, ?, ?, ?, 0)", (*pair, outcomes))
        ranks = {row["id"]: row["rank"] for row in arena.json("tournament")["standings"]}
        expected = set()
        for bot in before:
            ahead = [one for one in ranks if ranks[one] < ranks[bot]]
            passers = [one for one in ahead if before[one] > before[bot]]
            expected |= {(bot, passer) for passer in passers[-5:]}
        assert set(arena.sql("SELECT bot, passer FROM passes WHERE run = ?", run)) == expected
        before = ranks
    assert len(expected) > 50
