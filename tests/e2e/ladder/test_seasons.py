"""Past seasons, and what an operator learns of a ladder that has stopped moving."""

import shutil

from gitserver import Trouble
from harness import FIXTURES, HOSTILE_NAME
from ladders import enter, example_files, make_ladder, small
from links import dead_links
from webclient import Web


def start_season(arena):
    arena.run("tournament", "--new-season", "--seeds=1", *arena.rules(max_ticks=5))


def test_a_past_season_stays_as_it_ended(arena):
    make_ladder(arena, ["rusher", "idle", "sniper", "turtle"])
    arena.run("tournament"), arena.run("retire", "turtle")
    ended = {by: arena.json("leaderboard", "--by", by)["standings"] for by in ("bot", "llm")}
    start_season(arena)
    enter(arena, "kiter", "sniper", llm="another"), enter(arena, "wanderer")
    arena.run("retire", "--undo", "turtle"), arena.run("tournament")
    web = Web(arena)
    for by, standings in ended.items():
        past = arena.json("leaderboard", "--season=1", "--by", by)
        assert past["standings"] == standings and past["ended_at"] and not past["rebuilt"]
        assert web.api(f"/api/leaderboard?season=1&by={by}")["standings"] == standings
    assert arena.json("leaderboard", "--season=2") == arena.json("leaderboard")
    counted = arena.json("matches", "--season=1")
    assert counted["total"] == 12 and all(1 in match["seasons"] for match in counted["matches"])
    assert "/season/1" in web.links("/") and "wanderer" not in web.text("/season/1")
    assert "as it ended" in web.text("/leaderboard?season=1")
    assert "the newest is 2" in arena.error("leaderboard", "--season=3")
    web.api("/api/leaderboard?season=3", status=404)
    arena.run("site", "public", "--replays=0")
    assert (arena.folder / "public/season/1.html").exists()
    assert dead_links(arena.folder / "public") == []


def test_a_bot_that_is_retired_later_keeps_its_place_and_loses_its_name(arena):
    make_ladder(arena, ["idle", "sniper"])
    enter(arena, "rusher", "rude", llm="rude model"), arena.run("tournament"), start_season(arena)
    web = Web(arena)
    assert "rude model" in web.text("/season/1")
    arena.run("retire", "rude")
    assert "rude" not in web.text("/season/1")
    assert "a retired bot" in [r["name"] for r in web.api("/api/leaderboard?season=1")["standings"]]


def test_the_seasons_of_an_older_ledger_are_rebuilt_and_say_so(arena):
    shutil.copytree(FIXTURES / "ledger-3", arena.home)
    arena.sql_script(
        """INSERT INTO seasons SELECT 2, unixepoch(), engine_revision, rule_set, seeds FROM seasons;
        UPDATE seasons SET started_at = (SELECT max(played_at) FROM matches) WHERE id = 2;
        INSERT INTO sources (id, hash) VALUES (99, 'later');
        INSERT INTO versions SELECT 99, min(id), 99, 'abc', unixepoch() FROM bots;
        UPDATE bots SET source = 99, name = 'renamed' WHERE id = (SELECT min(id) FROM bots);"""
    )
    past = arena.json("leaderboard", "--season=1")
    assert past["rebuilt"] and [row["wins"] for row in past["standings"]] == [2, 0]
    assert "renamed" not in str(past) and "renamed" in str(arena.json("leaderboard"))
    assert "cannot tell which bots had left" in arena.run("leaderboard", "--season=1").stderr
    assert "rebuilt from its matches" in Web(arena).text("/season/1")


def test_a_stored_past_season_and_knockout_open_whole(arena):
    shutil.copytree(FIXTURES / "ledger-6", arena.home)
    past = arena.json("leaderboard", "--season=1")
    assert not past["rebuilt"] and [row["wins"] for row in past["standings"]] == [2, 0]
    final = arena.json("leaderboard", "--event=Final")
    assert final["champion"] == "Two" and len(final["rounds"]) == 2
    assert [row["status"] for row in final["entrants"]] == ["played"] * 3 + ["failed"]


def test_failing_refreshes_reach_cron_the_monitor_and_the_bots_page(arena, github):
    web = Web(arena)
    assert web.api("/healthz")["last_tournament_at"] is None
    make_ladder(arena, [])
    urls = [github.push(f"ann/{name}", small(name)) for name in ("one", "two")]
    id = arena.json("submit", *urls, "--no-fight", *github.trust)["bots"][0]["id"]
    github.troubles += [Trouble("GET", 429, [("Retry-After", 3600)])] * 2
    assert arena.json("tournament", "--refresh", status=3)["played"] == 4
    health = web.api("/healthz")
    assert health["failing_refreshes"] == 2 and health["last_tournament_at"]
    assert "limiting downloads" in web.text(f"/bots/{id}")
    github.push("ann/one", {"bot.py": f"raise ValueError({HOSTILE_NAME!r})"})
    arena.run("tournament", "--refresh")
    assert web.api("/healthz")["failing_refreshes"] == 1
    assert HOSTILE_NAME in web.text(f"/bots/{id}")
    assert b"<img src=x" not in web.request(f"/bots/{id}")
    github.push("ann/one", example_files("idle"))
    arena.run("tournament", "--refresh")
    assert web.api("/healthz")["failing_refreshes"] == 0
    assert web.api(f"/api/bots/{id}")["refresh_problem"] is None


def test_a_failing_refresh_shows_no_path_of_the_server(arena):
    bot = enter(arena, "idle")
    shutil.rmtree(bot["url"])
    arena.run("tournament", "--refresh")
    page = Web(arena).text(f"/bots/{bot['id']}")
    assert "fetching its repository has been failing" in page and str(arena.folder) not in page


def test_a_new_season_keeps_the_rules_unless_it_is_given_others(arena):
    arena.run("tournament", "--new-season", "--rules=hill")
    arena.run("tournament", "--new-season")
    arena.run("tournament", "--new-season", "--rules=standard")
    first, second, third = arena.sql("SELECT rule_set FROM seasons ORDER BY id")
    assert first == second != third


def test_the_prompt_does_not_guess_the_rules_of_an_arena_that_cannot_be_read(arena):
    arena.run("tournament", "--new-season", "--rules=hill")
    arena.sql("PRAGMA user_version = 1000")
    assert "give --rules" in arena.error("prompt", status=3)
    assert "hill" in arena.run("prompt", "--rules=hill").stdout
