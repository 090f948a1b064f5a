"""Whose bot it is: nobody displaces an author, and an author can leave."""

import pytest

from gitserver import git
from harness import IDLE, deciding
from ladders import example_files, make_ladder, small
from webclient import Web

FORFEITS = deciding("assert state.tick == 0, 'from tick one on'")


def submit(arena, github, url, *flags):
    return arena.json("submit", url, *github.trust, *flags)["bots"][0]


def ranked(arena):
    return {row["name"]: row for row in arena.json("leaderboard")["standings"]}


def test_a_version_that_forfeits_its_trial_does_not_replace_a_working_one(arena, github):
    url = github.push("ann/bot", example_files("rusher"))
    good = submit(arena, github, url, "--no-fight")
    github.push("ann/bot", {"bot.py": FORFEITS})
    message = arena.error("submit", url, *github.trust)
    assert "does not replace" in message and "bot.py:2: AssertionError: from tick one" in message
    assert "does not replace" in arena.json("tournament", "--refresh")["problems"][0]
    assert arena.json("bots")["bots"][0]["source_hash"] == good["source_hash"]


def test_a_first_version_that_forfeits_is_told_so_and_no_forfeit_is_its_best(arena, github):
    make_ladder(arena, ["idle"])
    bot = submit(arena, github, github.push("ann/bot", small("x") | {"bot.py": FORFEITS}))
    assert "forfeited its trial" in bot["warning"] and bot["played"] > 0 and bot["best"] == []


@pytest.mark.parametrize("how", ["submit", "refresh"])
def test_an_author_withdraws_a_bot_and_enters_it_again(arena, github, how):
    make_ladder(arena, ["idle"])
    url = github.push("ann/bot", small("mine"))
    id = submit(arena, github, url)["id"]
    update = ("submit", url, *github.trust) if how == "submit" else ("tournament", "--refresh")
    (github.root / "ann/bot/bot.py").unlink()
    github.push("ann/bot", {"bot.yaml": "name: mine\nllm: x\nwithdrawn: True\n"})
    assert arena.json(*update)["problems"] == arena.json(*update)["problems"] == []
    assert set(ranked(arena)) == {"idle"} and "withdrawn" in arena.run("bots").stdout
    web = Web(arena)
    assert b"withdrawn" in web.request(f"/bots/{id}")
    assert web.api(f"/api/bots/{id}")["standing"] is None
    web.api("/matches", {"bot_a_id": id, "bot_b_id": id}, 404)
    github.push("ann/bot", small("mine"))
    arena.run(*update)
    assert ranked(arena)["mine"]["id"] == id and ranked(arena)["mine"]["draws"] > 0


@pytest.mark.parametrize(
    "line, words",
    [
        ("withdrawn: true", "remove that line"),
        ("withdrawn: soon", "bot.yaml:3: 'withdrawn' must be true or false"),
        ("withdrawn: no\nwithdrawn: yes", "given twice"),
    ],
)
def test_a_withdrawal_that_cannot_be_followed_says_why(arena, github, line, words):
    url = github.push("ann/bot", {"bot.py": IDLE, "bot.yaml": f"name: a\nllm: x\n{line}\n"})
    assert words in arena.error("submit", url, *github.trust)


def test_a_misspelt_withdrawal_gets_a_warning(arena, github):
    url = github.push("ann/bot", {"bot.py": IDLE, "bot.yaml": "name: a\nllm: x\nwithdraw: true"})
    assert "bot.yaml:3: this key does nothing" in submit(arena, github, url)["warning"]


@pytest.mark.parametrize("how", ["submit", "refresh"])
def test_renaming_the_default_branch_keeps_the_bot(arena, github, how):
    url = github.push("ann/bot", small("mine"), "master")
    id = submit(arena, github, url)["id"]
    git(github.root / "ann/bot", "branch", "--move", "main")
    update = ("submit", url, *github.trust) if how == "submit" else ("tournament", "--refresh")
    assert arena.json(*update)["problems"] == []
    assert [(bot["id"], bot["branch"]) for bot in arena.json("bots")["bots"]] == [(id, "main")]


def test_a_new_default_branch_beside_the_old_one_is_another_bot(arena, github):
    url = github.push("ann/bot", small("old"))
    submit(arena, github, url)
    github.push("ann/bot", small("new"), "next")
    git(github.root / "ann/bot", "checkout", "--quiet", "next")
    assert submit(arena, github, url)["status"] == "new" and set(ranked(arena)) == {"old", "new"}


def test_side_branches_do_not_keep_a_default_branch_out(arena, github):
    make_ladder(arena, [], seeds=1, max_ticks=3)
    url = github.push("ann/bot", small("main"))
    for branch in "abc":
        github.push("ann/bot", small(branch), branch)
    web = Web(arena, "--bots-per-owner", 2, github=github)
    sides = [web.submit(url, branch=branch) for branch in "abc"]
    assert [job["state"] for job in sides] == ["done", "done", "failed"]
    assert web.submit(github.push("ann/other", small("other")))["state"] == "done"
    arena.run("retire", "a", "b")
    web.api("/bots", {"repo_url": f"{url}/tree/a"}, 403)
    assert web.submit(url)["state"] == "done"
    third = github.push("ann/third", small("third"))
    assert "withdrawn: true" in web.submit(third)["error"]
    github.push("ann/other", {"bot.yaml": "withdrawn: true"})
    assert web.submit(github.url("ann/other"))["status"] == "withdrawn"
    assert web.submit(third)["state"] == "done"
    arena.run("retire", "main")
    web.api("/bots", {"repo_url": url, "branch": "c"}, 403)


def test_a_copy_that_comes_first_does_not_hide_the_author(arena, github):
    make_ladder(arena, ["idle"])
    submit(arena, github, github.push("ann/bot", example_files("sniper", "author", "Model 1")))
    github.push("ann/bot", example_files("rusher", "author", "Model 1"))
    copy = github.push("bob/copy", example_files("rusher", "copier", "Model 2"))
    submit(arena, github, copy)
    arena.run("tournament", "--refresh")
    [row] = [row for row in ranked(arena).values() if row["name"] != "idle"]
    assert {row["name"], *(twin["name"] for twin in row["same_code"])} == {"author", "copier"}
    web = Web(arena)
    listings = arena.run("leaderboard").stdout, arena.run("leaderboard", "--csv").stdout
    for text in *listings, web.request("/").decode():
        assert "author" in text and "copier" in text


def test_a_later_copy_neither_writes_on_the_row_nor_takes_its_models_credit(arena, github):
    make_ladder(arena, ["idle"])
    submit(arena, github, github.push("ann/bot", example_files("rusher", "author", "Model 1")))
    submit(arena, github, github.push("bob/copy", example_files("rusher", "graffiti", "Model 2")))
    assert [twin["name"] for twin in ranked(arena)["author"]["same_code"]] == ["graffiti"]
    models = arena.json("leaderboard", "--by", "llm")["standings"]
    assert {row["name"] for row in models} == {"some model", "Model 1"}
    arena.run("tournament", "--new-season", "--seeds=1", *arena.rules(max_ticks=3))
    web = Web(arena)
    listings = arena.run("leaderboard").stdout, arena.run("leaderboard", "--csv").stdout
    for text in *listings, web.text("/"), web.text("/season/1"):
        assert "author" in text and "graffiti" not in text
    assert "Later bots with this code: 1" in web.text("/")


def test_retired_code_is_refused_under_a_new_name_but_not_from_its_author(arena, github):
    submit(arena, github, github.push("ann/bot", small("author")), "--no-fight")
    copy = submit(arena, github, github.push("bob/bot", example_files("rusher")), "--no-fight")
    arena.run("retire", copy["id"])
    again = github.push("bob/again", example_files("rusher", "another name"))
    assert "retired this code" in Web(arena, github=github).submit(again)["error"]
    assert f"--undo {copy['id']}" in arena.error("submit", again, *github.trust)
    github.push("ann/bot", example_files("rusher", "author"))
    assert arena.json("tournament", "--refresh")["problems"] == []
    assert ranked(arena)["author"]["source_hash"] == copy["source_hash"]


@pytest.mark.parametrize("retired, live", [("ann", "bob"), ("bob", "ann")])
@pytest.mark.parametrize("same_name", [False, True])
def test_retiring_one_of_two_copies_leaves_the_other(arena, github, retired, live, same_name):
    make_ladder(arena, [], max_ticks=3)
    names = {owner: "the bot" if same_name else f"bot of {owner}" for owner in ("ann", "bob")}
    urls = {who: github.push(f"{who}/bot", example_files("rusher", names[who])) for who in names}
    ids = {owner: submit(arena, github, urls[owner], "--no-fight")["id"] for owner in names}
    arena.run("tournament", urls[live], "idle", "--seeds=1", "--name=cup", *github.trust)
    arena.run("retire", ids[retired])
    web = Web(arena)
    for path in "/event/1", "/matches", f"/bots/{ids[live]}":
        page = web.request(path).decode()
        assert names[live] in page and "a retired bot" not in page, path


def test_a_failed_submission_is_given_advice_that_can_work(arena, github):
    web, url = Web(arena, github=github), github.push("ann/bot", small("mine"))

    def page(url):
        return web.text(f"/jobs/{web.submit(url)['id']}")

    for tail in "tree/main/bots", "tree/mian":
        assert f'value="{url}"' in page(f"{url}/{tail}")
    private = page(github.push("private/bot", small("mine")))
    assert "make the repository public" in private and "push" not in private


def test_a_change_to_bot_yaml_alone_is_reported_and_leaves_one_current_commit(arena, github):
    web, url = Web(arena, github=github), github.push("ann/bot", small("mine"))
    first = web.submit(url)
    github.push("ann/bot", {"bot.yaml": "name: renamed\nllm: x"})
    job = web.submit(url)
    assert job["status"] == "unchanged"
    assert "bot.yaml were applied" in web.text(f"/jobs/{job['id']}")
    assert first["commit"][:10] not in web.text(f"/bots/{job['bot']['id']}")
    assert "has not changed" in web.text(f"/jobs/{web.submit(url)['id']}")
    github.push("ann/bot", {"bot.yaml": "name: renamed\nllm: y"})
    assert "bot.yaml were applied" in arena.run("submit", url, "--no-fight", *github.trust).stdout


def test_with_consent_the_web_takes_only_a_branch_that_lists_this_arena(arena, github):
    arena.write("home/arena.yaml", "consent: true\n")
    assert "add `url:`" in arena.error("serve", "--listen=127.0.0.1:0", status=2)
    web = Web(arena, "--url=https://Arena.example/cup", github=github)
    line = 'arenas: ["arena.example"]'
    assert line in web.text("/enter") and 'data-arena="arena.example"' in web.text("/try")
    for listed in "", "arenas: [other.example, arena.example.org]", "arenas: {a: b}":
        url = github.push("ann/bot", {"bot.py": IDLE, "bot.yaml": f"name: a\nllm: x\n{listed}"})
        assert line in web.submit(url)["error"]
    for listed in line, "arenas:\n  - other.example\n  - https://ARENA.example/":
        url = github.push("ann/bot", {"bot.yaml": f"name: a\nllm: x\n{listed}"})
        assert web.submit(url)["state"] == "done"
    assert submit(arena, github, github.push("bob/bot", small("the operators")), "--no-fight")


def test_a_repository_that_is_gone_for_30_days_is_withdrawn_until_it_is_back(arena, github):
    url = github.push("ann/bot", small("mine"))
    submit(arena, github, url, "--no-fight")
    web = Web(arena)

    def refresh_after(days):
        arena.sql("UPDATE bots SET refresh_failing_since = refresh_failing_since - ?", days * 86400)
        return "".join(arena.json("tournament", "--refresh")["problems"])

    github.push("ann/bot", {"bot.py": "broken ("})
    assert "keeps" in refresh_after(0) and "keeps" in refresh_after(40)
    github.push("ann/bot", small("mine"))
    hidden = (github.root / "ann/bot").rename(arena.folder / "hidden")
    assert "keeps" in refresh_after(0) and "keeps" in refresh_after(29)
    assert web.api("/healthz")["failing_refreshes"] == 1
    assert "gone for 30 days" in refresh_after(1)
    assert web.api("/healthz")["failing_refreshes"] == 0 and not ranked(arena)
    assert refresh_after(1) == ""
    hidden.rename(github.root / "ann/bot")
    assert refresh_after(1) == "" and set(ranked(arena)) == {"mine"}
