"""What a player sees between the form and a rank."""

import re
import urllib.parse

import pytest

from gitserver import git
from harness import deciding, wait_for
from ladders import example_files, make_ladder, slowed, small
from webclient import Web

PAGE = [("Accept", "text/html")]


def post_form(web, path, status, **fields):
    return web.request(path, urllib.parse.urlencode(fields), status, PAGE).decode()


def test_the_first_bot_fights_the_examples_unranked(arena, github):
    make_ladder(arena, [])
    web = Web(arena, github=github)
    job = web.submit(github.push("ann/bot", example_files("sniper", "first")))
    assert job["best"] and {match["kind"] for match in job["best"]} == {"match"}
    assert "fought some of the examples" in web.text(f"/jobs/{job['id']}")
    [row] = web.api("/api/leaderboard")["standings"]
    assert (row["name"], row["wins"] + row["draws"] + row["losses"]) == ("first", 0)


def test_a_push_while_the_earlier_job_fights_is_fetched(arena, github):
    make_ladder(arena, ["idle"])
    web = Web(arena, github=github)
    url = github.push("ann/bot", example_files("rusher", extra=slowed(21, 0.03)))
    first = web.follow(web.api("/bots", {"repo_url": url}), ["fighting"])
    github.push("ann/bot", example_files("sniper"))
    second = web.submit(url)
    assert second["id"] != first["id"] and second["status"] == "updated"
    assert second["commit"] == git(github.root / "ann/bot", "rev-parse", "HEAD")
    assert web.follow(first)["state"] == "done" and web.follow(second)["bot"]["name"] == "sniper"


def test_asking_again_during_the_fetch_fetches_again(arena, github):
    make_ladder(arena, [], max_ticks=3)
    web = Web(arena, github=github)
    url = github.push("stalled/bot", small("old"))
    first = web.follow(web.api("/bots", {"repo_url": url}), ["fetching"])
    assert web.api("/bots", {"repo_url": url})["id"] == first["id"]
    github.released.set()
    assert web.follow(first)["state"] == "done"
    assert sum(request.method == "GET" for request in github.requests) == 2


def test_a_version_that_forfeits_fails_its_job_and_the_old_one_stays(arena, github):
    make_ladder(arena, ["idle"])
    web = Web(arena, github=github)
    url = github.push("ann/bot", example_files("rusher"))
    good = web.submit(url)["bot"]
    github.push("ann/bot", {"bot.py": deciding("assert state.tick == 0")})
    job = web.submit(url)
    assert job["state"] == "failed" and "does not replace" in job["error"]
    assert web.api(f"/api/bots/{good['id']}")["source_hash"] == good["source_hash"]


def test_a_job_tells_its_commit_its_games_and_its_own_rank(arena, github):
    make_ladder(arena, ["idle"])
    web = Web(arena, github=github)
    url = github.push("ann/bot", example_files("sniper"))
    job = web.submit(url)
    assert (job["status"], job["played"], job["planned"]) == ("new", 4, 4)
    page = web.text(f"/jobs/{job['id']}")
    assert job["commit"][:10] in page and "a new bot" in page and "is ranked 1 of 2" in page
    assert "has not changed" in web.text(f"/jobs/{web.submit(url)['id']}")
    web.submit(github.push("bob/bot", example_files("rusher")))
    page = web.text(f"/jobs/{job['id']}")
    assert "was ranked 1 of 2 when this job ended" in page and re.search(r"ranked \d of 3", page)


def test_a_failed_job_has_its_url_and_branch_in_the_form(arena, github):
    web = Web(arena, github=github)
    github.push("ann/bot", small("x"))
    url = github.push("ann/bot", {"bot.py": "def decide("}, "next") + "/tree/next"
    assert f'value="{url}"' in web.text(f"/jobs/{web.submit(url)['id']}")


def test_a_waiting_challenge_names_its_bots(arena):
    make_ladder(arena, ["rusher", "idle"])
    web = Web(arena)
    ids = [bot["id"] for bot in web.api("/api/bots")["bots"]]
    job = web.api("/matches", {"bot_a_id": ids[0], "bot_b_id": ids[1]})
    assert job["state"] == "queued"
    assert [side["label"] for side in job["sides"]] == ["idle", "rusher"]


def test_the_default_branch_by_name_is_taken_beside_itself_and_side_branches_wait(arena, github):
    make_ladder(arena, [], max_ticks=3)
    web = Web(arena, github=github)
    url = github.push("stalled/bot", small("mine"))
    jobs = [web.api("/bots", {"repo_url": url + tail}) for tail in ("/tree/main", "/tree/a")]
    web.api("/bots", {"repo_url": url, "branch": "b"})
    web.api("/bots", {"repo_url": url, "branch": "c"}, 429)
    jobs += [web.api("/bots", {"repo_url": url})]
    github.released.set()
    assert [web.follow(job)["state"] for job in jobs] == ["done", "failed", "done"]
    assert web.api("/api/bots")["total"] == 1


def test_a_refusal_has_the_form_again_and_says_when_to_return(arena, github):
    make_ladder(arena, ["rusher", "idle"])
    web = Web(arena, "--jobs-per-hour", 1, github=github)
    assert 'value="https://other/&lt;x&gt;"' in post_form(
        web, "/bots", 400, repo_url="https://other/<x>"
    )
    id = web.api("/api/bots")["bots"][1]["id"]
    page = post_form(web, "/matches", 400, bot_a_id=id, bot_b_id=id, seed="1.5")
    assert "The seed must be a whole number" in page and page.count(f'"{id}" selected') == 2
    post_form(web, "/matches", 303, bot_a_id=id, bot_b_id=id)
    assert "Try again in 60 minutes" in post_form(web, "/bots", 429, repo_url=github.url("a/b"))


@pytest.mark.parametrize("typed, seed", [("1e3", 1000), ("5.0", 5), ("", 0)])
def test_a_seed_may_be_typed_as_a_number_field_allows(arena, typed, seed):
    make_ladder(arena, ["idle"], max_ticks=3)
    web = Web(arena)
    id = web.api("/api/bots")["bots"][0]["id"]
    job = web.follow(web.api("/matches", {"bot_a_id": id, "bot_b_id": id, "seed": typed}))
    assert job["match"]["seed"] == seed


def test_after_a_rollback_the_current_version_is_on_top(arena, github):
    make_ladder(arena, [], max_ticks=3)
    web = Web(arena, github=github)
    bots = [web.submit(github.push("ann/bot", small("x", n)))["bot"] for n in (0, 1, 0)]
    rows = wait_for(lambda: re.findall("<tr>.*?version=.*", web.text(f"/bots/{bots[0]['id']}")))
    assert ["current" in row for row in rows] == [True, False]
    assert bots[0]["source_hash"] in rows[0] and bots[1]["source_hash"] in rows[1]
