"""No bot gains by giving up, by working out random numbers, or with the help of its friends."""

import shutil

from gitserver import commit
from harness import FIXTURES, IDLE, deciding, printed, read_replay
from ladders import enter, make_ladder, small
from webclient import Web

RESIGNER = deciding('raise ValueError("I resign")')


def test_a_forfeit_counts_as_no_hp_and_the_recorded_hp_stay(arena):
    bot = arena.bot(RESIGNER)
    practice = arena.json("practice", bot, "--against=idle", "--seeds=1")
    assert practice["hp_margin"] == -100
    assert {game["hp"] for game in practice["games"]} == {100}
    for _ in "played", "reused":
        standings = arena.json("tournament", bot, "idle", "--seeds=1")["standings"]
        assert [row["hp_margin"] for row in standings] == [100, -100]
    both = arena.json("tournament", bot, arena.bot(RESIGNER + "#", "other"), "--seeds=1")
    assert [row["hp_margin"] for row in both["standings"]] == [0, 0]


def test_a_bot_that_does_not_load_costs_its_model_a_whole_margin(arena):
    for name, code, llm in ("a", IDLE, "one"), ("b", "(", "one"), ("c", IDLE + "#", "two"):
        arena.bot(code, name, {"bot.yaml": f"name: {name}\nllm: {llm}\n"})
    arena.run("tournament", *"abc", "--name=study", "--seeds=1", *arena.rules(max_ticks=3))
    models = arena.json("leaderboard", "--event=study", "--by=llm")["standings"]
    assert {row["name"]: row["hp_margin"] for row in models} == {"one": -50, "two": 50}


def test_the_forfeits_of_an_earlier_release_count_as_no_hp_in_the_current_season(arena):
    shutil.copytree(FIXTURES / "ledger-8", arena.home)
    arena.sql_script(
        """UPDATE matches SET reason = 'forfeit', a_hp = 40, b_hp = 40;
        UPDATE pairings SET margin = 0"""
    )
    assert [row["hp_margin"] for row in arena.json("leaderboard")["standings"]] == [40, -40]


def enter_gambler(arena, name, more=""):
    code = deciding("print(random.getrandbits(60))", "import random") + f"# {name}{more}"
    commit(arena.folder / name, {"bot.py": code, "bot.yaml": f"name: {name}\nllm: x\n"})
    return arena.json("submit", name, "--no-fight")["bots"][0]["id"]


def numbers(arena, *flags):
    """What each side of each match drew."""
    matches = arena.json("matches", *flags)["matches"]
    return [printed(read_replay(match["replay"]), side) for match in matches for side in "ab"]


def test_the_ladder_draws_secret_numbers_and_events_stay_repeatable(arena):
    make_ladder(arena, [], seeds=1, max_ticks=1)
    ann, bob = enter_gambler(arena, "ann"), enter_gambler(arena, "bob")
    event = "tournament", "ann", "bob", "--seeds=1", "--name=cup", *arena.rules(max_ticks=1)
    arena.run("match", "ann", "bob", *arena.rules(max_ticks=1))
    public = numbers(arena)
    assert arena.json("tournament")["played"] == 2
    assert arena.json(*event)["played"] == 1
    secret = numbers(arena, "--season=1")
    assert len(set(secret + public)) == 6
    assert sorted(numbers(arena, "--event=cup")) == sorted(public * 2)

    web = Web(arena)
    job = web.follow(web.api("/matches", {"bot_a_id": ann, "bot_b_id": bob}))
    assert job["state"] == "done" and set(numbers(arena, "--limit=1")) < set(secret)
    enter_gambler(arena, "bob", " changed"), arena.run("tournament")
    assert not set(numbers(arena, "--season=1")) & set(secret)
    arena.sql("UPDATE arena SET secret = 'forgotten'")
    assert arena.json("verify", "--all", "--rerun")["verified"] == 7


def test_shards_draw_the_ladders_numbers_without_its_secret(arena):
    make_ladder(arena, [], seeds=1, max_ticks=1)
    enter_gambler(arena, "ann"), enter_gambler(arena, "bob")
    for copy in "same", "another":
        shutil.copytree(arena.home, arena.folder / copy)
    arena.run("tournament", "--home=same")
    arena.run("shard", "plan"), arena.run("shard", "play", "shards/shard-0.json")
    ((secret,),) = arena.sql("SELECT secret FROM arena")
    assert secret not in (arena.folder / "shards/shard-0.json").read_text()
    assert arena.json("shard", "merge")["merged"] == 2
    assert sorted(numbers(arena, "--season=1")) == sorted(numbers(arena, "--home=same"))
    arena.home = arena.folder / "another"
    arena.sql("UPDATE arena SET secret = 'another'"), arena.run("tournament", "--home=another")
    assert not set(numbers(arena, "--home=another")) & set(numbers(arena))


def paste_from(web, address, name, **fields):
    body = {"code": f"{IDLE}# {name}", "name": name, "wait": True, **fields}
    return web.api("/bots", body, 200, {"X-Forwarded-For": address})


def meetings(arena):
    matches = arena.json("matches", "--season=1", "--limit=100")["matches"]
    return {"".join(sorted(bot["name"] for bot in match["bots"])) for match in matches}


def test_bots_from_one_address_or_owner_meet_only_while_they_have_nobody_else(arena, github):
    make_ladder(arena, [], seeds=1, max_ticks=1)
    arena.write("home/arena.yaml", "entries: [paste, repository]\n")
    web = Web(arena, "--behind-proxy", github=github)
    first = paste_from(web, "192.0.2.1", "a")
    paste_from(web, "192.0.2.1", "b")
    assert meetings(arena) == {"ab"}
    for name, address in ("c", "192.0.2.2"), ("d", "192.0.2.3"):
        body = {"repo_url": github.push(f"cat/{name}", small(name)), "wait": True}
        web.api("/bots", body, 200, {"X-Forwarded-For": address})
    assert meetings(arena) == {"ac", "bc", "ad", "bd"}
    for flags in [], ["--opponents=2"]:
        standings = arena.json("tournament", *flags)["standings"]
        assert [row["draws"] for row in standings] == [4] * 4

    assert b"192.0.2" not in b"".join(path.read_bytes() for path in arena.home.glob("ledger.db*"))
    assert arena.sql("SELECT sender FROM jobs WHERE sender NOT NULL") == []
    arena.run("retire", "--erase", "a")
    assert arena.sql("SELECT sender FROM bots WHERE id = ?", first["bot"]["id"]) == [(None,)]


def test_players_with_the_entry_code_may_share_an_address(arena):
    make_ladder(arena, [], seeds=1, max_ticks=1)
    enter(arena, "idle", "c")
    arena.write("home/arena.yaml", "entries: [paste]\nentry_code: otter\n")
    web = Web(arena)
    for name in "ab":
        paste_from(web, "192.0.2.1", name, entry_code="otter")
    assert meetings(arena) == {"ab", "ac", "bc"}
