"""Entrants and bots that share their code, and matches that several places count."""

import csv
import gzip
import io
import json
import re

import pytest

from harness import deciding
from ladders import enter, example_files, make_ladder
from links import dead_links
from webclient import Web

SHOOTER = """
    own, other = state.own_position, state.opponent_position
    if abs(own.x - other.x) > 20:
        return {"type": "move", "dx": other.x - own.x, "dy": 0}, memory
    if %s and own.x < other.x:
        return {"type": "attack_ranged"}, memory"""


def test_a_tie_goes_to_a_margin_too_small_to_be_shown_in_tenths(arena):
    once = arena.bot(deciding(SHOOTER % "state.ranged_uses_remaining == 5"), "once")
    twice = arena.bot(deciding(SHOOTER % "state.ranged_uses_remaining >= 4"), "twice")
    rules = arena.rules(starting_hp=1, ranged_damage=0.0004, max_ticks=40)
    report = arena.json("tournament", once, twice, "--knockout", "--seeds=1", *rules)
    [tie] = report["rounds"][0]["ties"]
    assert (tie["wins"], tie["losses"], tie["decided_by"]) == (1, 1, "hp_margin")
    assert report["champion"] == "twice"


def hold(arena, name, entrants, *flags):
    """An event among (entrant, example) pairs, each in a folder with a model of its own."""
    rows = ["Team,Folder"]
    for entrant, example in entrants:
        files = example_files(example, "bot", f"model of {entrant}")
        rows.append(f"{entrant},{arena.bot(files['bot.py'], 'of ' + entrant, files)}")
    form = arena.write("form.csv", "\n".join(rows))
    terms = "--seeds=1", *arena.rules(max_ticks=40)
    return arena.json("tournament", "--from", form, "--name", name, *terms, *flags)


class Site:
    """A static site, read as a server is."""

    def __init__(self, arena):
        arena.run("site", "public", "--replays", 2)
        self.folder = arena.folder / "public"
        assert dead_links(self.folder) == []

    def request(self, path):
        file = self.folder / path[1:]
        return (file if file.suffix else file.with_suffix(".html")).read_bytes()


@pytest.fixture(params=[Web, Site])
def publish(request):
    return request.param


def all_reached_from(pages, path):
    """A page, and each of its fights with the viewer's data and the download."""
    page = pages.request(path).decode()
    slugs = set(re.findall(r'(?:matches|watch)/([0-9a-f]{16}[\w-]*)', page))
    assert slugs
    for slug in slugs:
        page += pages.request(f"/matches/{slug}").decode()
        page += pages.request(f"/files/{slug}.js").decode()
        page += gzip.decompress(pages.request(f"/files/{slug}.json.gz")).decode()
    return page


def test_each_event_and_twin_has_the_fights_under_its_own_names(arena, publish):
    hold(arena, "Class", [("Ann", "rusher"), ("Bob", "sniper"), ("Cyd", "rusher")])
    assert hold(arena, "Teams", [("Reds", "rusher"), ("Blues", "sniper")])["played"] == 0
    pages = publish(arena)
    own, _, fights = all_reached_from(pages, "/entrant/1-3").partition("</html>")
    assert "model of Cyd" in fights and "Ann" not in fights + own.partition("<h2>Report")[2]
    assert not re.search("Ann|Bob|Cyd|Class", all_reached_from(pages, "/entrant/2-2"))
    assert not re.search("Reds|Blues", all_reached_from(pages, "/entrant/1-2"))
    assert "Cyd" in pages.request("/event/1").decode().partition("Cross table")[2]


def test_the_commands_name_a_reused_match_for_its_event(arena):
    hold(arena, "Class", [("Ann", "rusher"), ("Bob", "sniper"), ("Cyd", "rusher")])
    hold(arena, "Teams", [("Reds", "rusher"), ("Blues", "sniper")])
    assert not re.search("Ann|Bob|Class", arena.run("matches", "--event=Teams", "--csv").stdout)
    [listed, _] = arena.json("matches", "--event=Class", "--bot=Cyd")["matches"]
    assert {bot["llm"] for bot in listed["bots"]} == {"model of Cyd", "model of Bob"}
    story = arena.run("show", listed["slug"]).stdout
    assert "Cyd" in story and "Ann" not in story
    arena.run("verify", listed["slug"])
    arena.error("show", listed["id"] + "-e9-1-2")


def test_the_ladder_shows_no_name_from_a_class(arena, publish):
    make_ladder(arena, [], seeds=1)
    hold(arena, "Class", [("Ann", "rusher"), ("Bob", "sniper"), ("Dee", "idle")])
    ids = [enter(arena, example, f"my {example}")["id"] for example in ("rusher", "sniper")]
    assert arena.json("tournament")["played"] == 0
    arena.run("tournament", "--new-season", "--seeds=1", *arena.rules(max_ticks=40))
    pages = publish(arena)
    for path in "/index.html" if publish is Site else "/", f"/bots/{ids[0]}", "/season/1":
        shown = all_reached_from(pages, path)
        assert "my sniper" in shown and not re.search("Ann|Bob|Dee", shown), path
    assert not re.search("Ann|Bob", arena.run("matches", "--season=1", "--csv").stdout)
    assert "Bob" in all_reached_from(pages, "/entrant/1-1")


def test_a_forks_later_fights_are_not_the_originals(arena):
    make_ladder(arena, [], seeds=1)
    original = enter(arena, "idle", "original")["id"]
    fork = enter(arena, "idle", "fork")["id"]
    enter(arena, "sniper", "early")
    arena.run("tournament")
    web = Web(arena)
    assert "original" not in json.dumps(web.api(f"/api/matches?bot={fork}"))
    enter(arena, "idle", "original", extra="# 2\n")
    enter(arena, "rusher", "late")
    arena.run("tournament")
    own = web.api(f"/api/matches?bot={original}")
    assert own["total"] == 8 == arena.json("matches", "--bot", original)["total"]
    assert all(original in [bot["id"] for bot in match["bots"]] for match in own["matches"])
    assert "original" not in json.dumps(web.api(f"/api/matches?bot={fork}&season=1&result=loss"))


def test_twins_in_a_knockout_each_have_their_own_result(arena, publish):
    entrants = [("Ann", "sniper"), ("Bob", "rusher"), ("Dee", "idle"), ("Cyd", "sniper")]
    report = hold(arena, "Cup", entrants, "--knockout")
    assert report["champion"] == "Ann"
    assert report == {**report, **arena.json("leaderboard", "--event=1")}
    rows = {row["label"]: row for row in report["standings"]}
    assert [(rows[name]["rank"], rows[name]["wins"]) for name in ("Ann", "Cyd")] == [(1, 2), (3, 0)]
    sheet = csv.DictReader(io.StringIO(arena.run("leaderboard", "--event=1", "--csv").stdout))
    assert [(row["entrant"], int(row["wins"])) for row in sheet][:2] == [("Ann", 2), ("Bob", 2)]
    assert arena.json("matches", "--event=1", "--bot=Cyd")["total"] == 0
    assert len(report["cross_table"]) == 4
    page = publish(arena).request("/entrant/1-4").decode()
    assert "Place 3" in page and "Bob" not in page
    assert "the same code as" in page and "share their matches" not in page


def test_a_bracket_shows_a_twins_tie_under_its_name(arena, publish):
    entrants = [("Ann", "rusher"), ("Cyd", "rusher"), ("Dee", "idle"), ("Flo", "idle")]
    hold(arena, "Cup", entrants, "--knockout")
    pages = publish(arena)
    ties = pages.request("/bracket/1").decode().split('<div class="tie')[1:3]
    for tie, names in zip(ties, [{"Ann", "Flo"}, {"Cyd", "Dee"}]):
        fight = pages.request("/" + re.search(r"watch/[\w-]+", tie)[0]).decode()
        assert set(re.findall("Ann|Cyd|Dee|Flo", fight)) == names
