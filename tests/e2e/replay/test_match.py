"""match, matches, show and export, and what they leave in the home."""

import contextlib
import hashlib
import json
import math
import shutil
import sqlite3
import subprocess
from pathlib import Path

import pytest

from harness import EXAMPLES, FIXTURES, IDLE, ROOT, deciding, read_replay
from schemas import validate


def test_a_match_is_played_recorded_and_listed(either_arena):
    match = either_arena.json("match", "rusher", "idle")
    # Fifteen steps of 5 close the gap from 80 to 5, and ten swings follow.
    assert (match["winner"], match["reason"], match["ticks"]) == ("a", "knockout", 25)
    assert [bot["hp"] for bot in match["bots"]] == [100, 0]
    assert match["sandbox"] == "native"
    assert all(bot["cpu_us"] > 0 and bot["peak_memory_kib"] > 1000 for bot in match["bots"])
    assert either_arena.json("matches") == {"total": 1, "matches": [match]}


def test_the_replay_is_gzipped_json_of_the_schema_and_equals_the_export(arena):
    source = deciding('print("hi"); 1 / state.tick; return {"type": "defend", "x": 1}, memory')
    match = arena.json("match", arena.bot(source), "rusher", "--replay", "copy.gz")
    replay = read_replay(arena.folder / "copy.gz")
    validate(replay, "replay")
    validate(replay["rules"], "rules")
    assert json.loads(arena.run("export", match["id"], "--format=json", "-o", "-").stdout) == replay
    arena.run("export", "copy.gz", "-o", "plain.json")
    assert arena.run("show", "plain.json").stdout == arena.run("show", match["id"][:6]).stdout
    jq = subprocess.check_output("zcat copy.gz | jq .result.ticks", shell=True, cwd=arena.folder)
    assert int(jq) == match["ticks"]


def test_the_standard_rules_are_those_of_the_schema(arena):
    schema = json.loads((ROOT / "schema/rules.schema.json").read_text())["properties"]
    replay = read_replay(arena.json("match", "rusher", "idle")["replay"])
    later = {"hill_radius", "hill_damage", "hill_ticks", "parry"}  # of engine revision 2
    assert replay["rules"] == {key: schema[key]["default"] for key in schema.keys() - later}


def documented_start(seed):
    def units():
        state = seed
        while True:
            state = z = (state + 0x9E3779B97F4A7C15) % 2**64
            z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
            z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
            yield ((z ^ z >> 31) >> 11) / 2**53

    draws = units()
    while True:
        places = [10 + 80 * next(draws) for _ in range(4)]
        if math.dist(places[:2], places[2:]) >= 40:
            return places


@pytest.mark.parametrize("seed", [1, 2, 2**53 - 1])
def test_a_seed_gives_the_start_that_the_manual_describes(arena, seed):
    replay = arena.play(IDLE, "idle", "--seed", seed)
    assert replay["seed"] == seed
    assert [bot[axis] for bot in replay["start"] for axis in "xy"] == documented_start(seed)


def test_a_busy_500_tick_replay_is_under_128_kb(arena):
    source = deciding(
        """
        keys = "dx", "dy", "facing_dx", "facing_dy"
        return {"type": "move_and_rotate", **{key: random.uniform(-3, 3) for key in keys}}, memory
        """,
        "import random",
    )
    match = arena.json("match", arena.bot(source), "mine")
    assert match["ticks"] == 500
    assert Path(match["replay"]).stat().st_size < 128_000


def test_the_summary_tells_the_result_and_each_fault_once(arena):
    bot = arena.bot(deciding("if state.tick % 2:\n    state['enemy_hp']"))
    text = arena.run("match", bot, "rusher").stdout
    assert "rusher wins by knockout, after 25 ticks" in text
    assert "B rusher Claude 100 100 0 10 0 0 0" in " ".join(text.split())
    assert "12 faults, first at tick 1" in text
    assert text.count("bot.py:3: KeyError: 'enemy_hp'") == 1
    assert "did you mean 'opponent_hp'" in text
    assert str(arena.home / "replays") in text and "\033" not in text


def test_the_ledger_keeps_each_source_once_under_a_hash_that_ignores_bot_yaml(arena):
    files = {"aid.py": "X = 1\n", "notes.txt": "unread"}
    first = arena.json("match", arena.bot(IDLE, files=files), "idle")["bots"][0]
    arena.write("mine/bot.yaml", "name: renamed\n")
    second = arena.json("match", "mine", "idle")["bots"][0]
    framed = f"aid.py\0{6}\0X = 1\nbot.py\0{len(IDLE)}\0{IDLE}".encode()
    assert first["source_hash"] == second["source_hash"] == hashlib.sha256(framed).hexdigest()
    assert (first["name"], second["name"]) == ("mine", "renamed")
    stored = arena.sql("SELECT name, content FROM source_files WHERE source = 1 ORDER BY name")
    assert stored == [("aid.py", b"X = 1\n"), ("bot.py", IDLE.encode())]
    assert arena.sql("SELECT count(*) FROM sources") == [(2,)]


def test_matches_filters_and_limits_newest_first(arena):
    ids = [arena.json("match", "rusher", other)["id"] for other in ("idle", "sniper", "idle")]
    listing = arena.json("matches", "--bot", "idle", "--limit", 1)
    assert listing["total"] == 2 and [match["id"] for match in listing["matches"]] == [ids[2]]
    assert [line.split()[0] for line in arena.run("matches").stdout.splitlines()[1:]] == ids[::-1]


def test_a_ledger_from_a_newer_release_is_refused_untouched(arena):
    arena.run("tournament")
    arena.sql("PRAGMA user_version = 999")
    before = (arena.home / "ledger.db").read_bytes()
    assert "newer release" in arena.error("match", "idle", "idle", status=3)
    assert (arena.home / "ledger.db").read_bytes() == before


def test_no_row_is_written_when_the_replay_cannot_be(arena):
    arena.write("home/replays", "in the way")
    assert "cannot write the replay" in arena.error("match", "idle", "idle", status=3)
    assert arena.json("matches")["total"] == 0


def test_many_first_matches_at_once_all_land(arena):
    running = [arena.start("match", "rusher", "idle") for _ in range(6)]
    assert [process.wait() for process in running] == [0] * 6
    assert arena.json("matches")["total"] == 6


@pytest.mark.parametrize("home", sorted(FIXTURES.glob("ledger-*")), ids=lambda path: path.name)
def test_a_home_from_each_release_opens_whole(arena, home):
    shutil.copytree(home, arena.home)
    stored = arena.sql("SELECT id FROM matches ORDER BY number DESC")
    matches = arena.json("matches", "--limit", 1000)["matches"]
    assert stored and [(match["id"],) for match in matches] == stored
    for match in matches:
        exported = arena.run("export", match["id"], "--format", "json", "-o", "-").stdout
        assert json.loads(exported) == read_replay(match["replay"])
    assert arena.json("verify", "--all")["verified"] == len(stored)
    assert [row["wins"] for row in arena.json("leaderboard")["standings"]] == [2, 0]
    assert arena.json("leaderboard", "--event", "Cup")["standings"]
    arena.run("match", "rusher", "idle")


def test_a_ledger_is_migrated_from_the_first_schema(arena):
    arena.home.mkdir()
    with open(ROOT / "schema/migrations/001_matches.sql") as first:
        with contextlib.closing(sqlite3.connect(arena.home / "ledger.db")) as ledger:
            ledger.executescript(first.read() + "INSERT INTO sources VALUES (7, 'old');")
    arena.run("match", "rusher", "idle")
    assert arena.sql("SELECT hash, timed_matches FROM sources WHERE id = 7") == [("old", 0)]


def test_the_home_comes_from_the_flag_the_variable_or_xdg(arena):
    arena.run("--home", "flag", "tournament")
    del arena.environment["BOTARENA_HOME"]
    arena.environment["XDG_DATA_HOME"] = str(arena.folder / "data")
    arena.run("tournament")
    ledgers = {str(path.relative_to(arena.folder)) for path in arena.folder.rglob("ledger.db")}
    assert ledgers == {"flag/ledger.db", "data/botarena/ledger.db"}


def test_the_examples_use_every_action_and_never_fault(arena):
    used = set()
    for name in EXAMPLES:
        match = arena.json("match", name, "rusher")
        assert match["bots"][0]["faults"] == 0 and match["bots"][0]["llm"]
        used |= {tick["actions"][0]["type"] for tick in read_replay(match["replay"])["ticks"]}
    assert len(EXAMPLES) >= 6 and len(used) == 7


@pytest.mark.parametrize("opponent", ["idle", "rusher", "turtle", "sniper", "wanderer"])
def test_the_dodger_is_hard_to_beat(arena, opponent):
    assert arena.json("match", "dodger", opponent)["winner"] == "a"


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        (["mtach"], 2, "Did you mean 'match'?"),
        (["match", "idle"], 2, "usage: botarena match BOT BOT"),
        (["match", "idle", "idle", "--sead", "1"], 2, "Did you mean '--seed'?"),
        (["match", "idle", "idle", "--seed", 2**53], 2, "from 0 to 9007199254740991"),
        (["match", "idle", "idle", "--sandbox", "none"], 2, "no sandbox 'none'"),
        (["match", "rushr", "idle"], 1, "Did you mean 'rusher'?"),
        (["show", "abcdef"], 1, "no match or replay file 'abcdef'"),
        (["match", "idle", "idle", "--replay", "my.py"], 2, "name of a bot's file"),
        (["export", "x", "--format=json", "-o", "home/ledger.db"], 2, "or a ledger"),
        ([], 2, "name a command"),
    ],
)
def test_wrong_usage_is_explained(arena, arguments, status, words):
    assert words in arena.error(*arguments, status=status)


def test_an_error_with_json_is_one_object(arena):
    assert "nobody" in arena.json("match", "nobody", "idle", status=1)["error"]
