"""A pasted bot: POST /try, its limits, and its page."""

import contextlib
import gzip
import json
import shutil
import sqlite3
import subprocess
import time

import pytest

import visitor
from harness import FIXTURES, IDLE, ROOT, deciding, printed, sampled, wait_for
from ladders import enter, make_ladder, slowed, small
from webclient import Web

RUSHER = (ROOT / "bots-examples/rusher/bot.py").read_text()


@pytest.fixture
def rival(arena):
    """A short season with one bot. Gives its id."""
    make_ladder(arena, [], max_ticks=60)
    return enter(arena, "idle", "rival")["id"]


def kept(arena):
    """How many tries the home holds."""
    with contextlib.closing(sqlite3.connect(arena.home / "tries/ledger.db")) as tries:
        return tries.execute("SELECT count(*) FROM jobs").fetchone()[0]


def files_of_tries(arena, pattern="*"):
    return [file.read_bytes() for file in (arena.home / "tries").glob(pattern)]


def test_an_answer_plays_the_examples_and_leaves_nothing_in_the_ledger(arena, rival):
    web = Web(arena)
    before = arena.sql("SELECT (SELECT count(*) FROM sources), count(*) FROM matches")
    secret = "raise ValueError(3) if state.tick == 1 else None  # my secret"
    code = deciding("if state.tick == 1:\n    " + secret)
    job = web.try_out(f"Sure!\r\n\r\n```python\r\n{code}```\r\nGood luck.", name="<mine>")
    assert job["state"] == "done" and job["played"] == job["planned"] == len(job["matches"]) > 20
    assert [(finding["line"], finding["level"]) for finding in job["findings"]] == [(3, "error")]
    assert "rusher" in job["report"] and "ValueError" in job["report"]
    id = job["matches"][0]["id"]
    replay = gzip.decompress(web.request(f"/files/{id}.json.gz"))
    assert json.loads(replay)["rules"]["max_ticks"] == 60
    arena.run("verify", arena.write("fight.json", replay))
    paths = f"/jobs/{job['id']}", f"/matches/{id}", f"/files/{id}.js", f"/files/{id}.html"
    shown = replay + b"".join(map(web.request, paths)) + json.dumps(job).encode()
    assert b"my secret" not in shown and b"&lt;mine&gt;" in shown
    wait_for(lambda: b"my secret" not in b"".join(files_of_tries(arena)))
    assert arena.sql("SELECT (SELECT count(*) FROM sources), count(*) FROM matches") == before
    assert arena.sql("SELECT count(*) FROM jobs") == [(0,)]
    assert b"mine" not in b"".join(map(web.request, ["/", "/matches", "/bots", "/api/matches"]))
    for guess in id[:16], id[:-1] + "01"[id[-1] == "0"], job["id"]:
        web.request(f"/matches/{guess}", status=404)
    web.request(f"/jobs/{id}", status=404)
    web.stop()


def test_it_plays_the_ladder_bots_that_are_picked(arena, rival):
    web = Web(arena)
    job = web.try_out(RUSHER, against=[rival, rival])
    assert len(job["matches"]) == 6
    assert all(match["winner"] == match["side"] for match in job["matches"])
    assert "no bot" in web.api("/try", {"code": IDLE, "against": ["idol"]}, 404)["error"].lower()
    named = web.try_out(IDLE, against=["rusher", "Rival"])["matches"]
    names = {bot["name"] for match in named for bot in match["bots"]}
    assert names == {"pasted bot", "rusher", "rival"} and len(named) == 12
    assert "'seed'" in web.api("/try", {"code": IDLE, "seed": 4}, 400)["error"]
    sides = {"bot_a_id": rival, "bot_b_id": rival}
    assert "'sead'" in web.api("/matches", {**sides, "sead": 4}, 400)["error"]
    arena.run("retire", rival)
    assert "rival" not in json.dumps(web.follow(job))


@pytest.mark.parametrize(
    "answer, cause",
    [
        ("I cannot help with that.", "no_code"),
        ("```python\ndef decide(state, memory):\n    return {", "cut_off"),
        ("def decide(state, memory)\n    pass\n", "load"),
        ("def act(state):\n    pass\n", "load"),
    ],
)
def test_an_answer_that_cannot_fight_gets_a_report_to_give_back(arena, answer, cause):
    job = Web(arena).try_out(answer)
    assert (job["state"], job["matches"], job["findings"][0]["cause"]) == ("done", [], cause)
    assert job["findings"][0]["message"] in job["report"]


def test_a_fault_that_only_the_real_games_reach_is_a_finding(arena):
    make_ladder(arena, [], max_ticks=10)
    rival = enter(arena, "idle", "rival")["id"]
    # A check plays the classic start only from side A.
    start = printed(arena.play(deciding("print(state.opponent_position.x)"), max_ticks=1)).strip()
    code = deciding(f"if state.tick == 0 and state.own_position.x == {start}:\n    flee()")
    arena.run("check", arena.bot(code), *arena.rules(max_ticks=10))
    [finding] = Web(arena).try_out(code, against=[rival])["findings"]
    assert (finding["level"], finding["line"]) == ("error", 3) and "flee" in finding["message"]


def test_the_command_in_llms_txt_works(arena, rival):
    web = Web(arena)
    [line] = [line for line in web.text("/llms.txt").splitlines() if "code@bot.py" in line]
    arena.write("bot.py", IDLE + "# 100% a+b & é\n")
    job = json.loads(subprocess.check_output(line.split(), cwd=arena.folder))
    assert job["candidates"][0] == IDLE + "# 100% a+b & é\n" and web.follow(job)["matches"]


def test_a_slow_bot_gets_fewer_games_and_holds_up_nobody(arena, rival, github):
    web = Web(arena, github=github)
    slow = web.follow(web.api("/try", {"code": IDLE + slowed(seconds=0.04)}), ["fighting"])
    assert web.submit(github.push("ann/bot", small("quick")))["state"] == "done"
    job = web.follow(slow)
    assert 0 < job["played"] < job["planned"]
    assert "The bot is slow" in job["notice"] and job["notice"] in job["report"]


def test_a_slow_bot_is_charged_for_its_thinking_and_not_for_a_forecast(arena):
    make_ladder(arena, [], max_ticks=500)
    rival = enter(arena, "rusher", "rival")["id"]
    # It is knocked out within 30 ticks, of the 500 that it seems to be heading for.
    job = Web(arena).try_out(IDLE + slowed(seconds=0.025), against=[rival])
    assert (job["played"], job["notice"]) == (6, None)


@pytest.mark.soak
def test_a_game_that_outlasts_the_try_is_given_up(arena):
    make_ladder(arena, [], max_ticks=5000)
    rival = enter(arena, "idle", "rival")["id"]
    job = Web(arena).try_out(deciding("time.sleep(0.04)", "import time"), against=[rival])
    assert (job["state"], job["played"]) == ("done", 0) and "ends after 30 s" in job["report"]


def sent_from(web, address, code, status=None, **fields):
    return web.api("/try", {"code": code, **fields}, status, [("X-Forwarded-For", address)])


def test_one_address_cannot_make_the_others_wait(arena):
    make_ladder(arena, [], max_ticks=5000)
    rival = enter(arena, "rusher", "rival")["id"]
    web = Web(arena, "--behind-proxy", "--max-queue", 26)
    code = deciding("time.sleep(0.085)", "import time")
    slow = [sent_from(web, "127.0.0.2", code) for _ in range(13)]
    assert "13 tries in the queue" in sent_from(web, "127.0.0.2", code, 429)["error"]
    quick = sent_from(web, "127.0.0.3", RUSHER, against=[rival])
    assert quick["ahead"] == 2 and web.follow(quick)["played"] == 6
    states = [web.api(f"/api/jobs/{job['id']}")["state"] for job in slow]
    assert states.count("checking") + states.count("fighting") <= 4 and "queued" in states


def test_a_full_disk_loses_the_tries_of_the_address_that_filled_it(arena, rival):
    web = Web(arena, "--behind-proxy", "--try-disk", "150K")
    first = web.follow(sent_from(web, "127.0.0.2", IDLE, against=[rival]))
    many = [web.follow(sent_from(web, "127.0.0.3", IDLE, against=[rival])) for _ in range(6)]
    wait_for(lambda: kept(arena) < 7)
    web.api(f"/api/jobs/{many[0]['id']}", status=404)
    web.api(f"/api/jobs/{first['id']}")


def test_a_try_that_draws_and_prints_takes_little_of_the_disk(arena, rival):
    body = """
        print(random.randbytes(500).hex())
        for _ in range(100):
            botarena.draw.label(random.random(), random.random(), random.randbytes(30).hex())
    """
    job = Web(arena).try_out(deciding(body, "import botarena, random"))
    assert job["played"] > 15 and "have no prints or marks" in job["notice"]
    assert sum(map(len, files_of_tries(arena, "*.gz"))) < 3 << 20


def test_size_and_tries_an_hour_are_limited_apart_from_submissions(arena, rival):
    web = Web(arena, "--tries-per-hour", 1, "--jobs-per-hour", 1)
    for size in 256 << 10, 2 << 20:
        assert "256 KiB" in web.api("/try", {"code": IDLE + "#" * size}, 413)["error"]
    for body in {}, {"code": " \n"}, {"code": 7}, {"code": IDLE, "against": 7}:
        web.api("/try", body, 400)
    web.api("/try", {"code": "no bot"}, 403, [("Origin", "http://other.example")])
    web.api("/try", {"code": "no bot"})
    assert "Try again in" in web.api("/try", {"code": IDLE}, 429)["error"]
    web.api("/matches", {"bot_a_id": rival, "bot_b_id": rival})


def test_tries_are_kept_only_within_the_limits_on_disk_and_time(arena, rival):
    web = Web(arena, "--try-disk", "1K")
    first, second = (web.try_out(IDLE, against=[rival]) for _ in "12")
    wait_for(lambda: kept(arena) == 1)
    assert b"only for a while" in web.request(f"/matches/{first['matches'][0]['id']}", None, 404)
    web.request(f"/matches/{second['matches'][0]['id']}")
    web.stop()
    time.sleep(2)
    Web(arena, "--try-age", "1s").api(f"/api/jobs/{second['id']}", status=404)
    assert kept(arena) == 0 and files_of_tries(arena, "*.gz") == []


@pytest.mark.parametrize("flag", ["--no-try", "--closed"])
def test_the_operator_can_turn_it_off(arena, flag):
    web = Web(arena, flag)
    web.request("/try", status=404)
    web.api("/try", {"code": IDLE}, 403)
    assert "/try" not in web.links("/") and "/try" not in web.text("/llms.txt")


def test_a_try_survives_a_killed_server(arena, rival):
    web = Web(arena)
    body = {"code": IDLE + slowed(seconds=0.005), "against": [rival]}
    job = web.api("/try", body)
    shown = wait_for(lambda: web.api(f"/api/jobs/{job['id']}")["matches"])
    web.process.kill(), web.process.wait()
    web = Web(arena)
    matches = web.follow(job)["matches"]
    assert len({(match["seed"], match["side"]) for match in matches}) == len(matches) == 6
    assert matches[: len(shown)] == shown and web.request(f"/files/{shown[0]['id']}.js")


def test_a_try_that_cannot_be_written_fails_and_says_so(arena, rival):
    web = Web(arena)
    web.try_out("no bot")
    with contextlib.closing(sqlite3.connect(arena.home / "tries/ledger.db")) as tries:
        tries.execute("CREATE TRIGGER t INSERT ON matches BEGIN SELECT raise(FAIL, ''); END")
    job = web.api("/try", {"code": IDLE})
    ended = web.follow(job)
    assert (ended["state"], ended["try_later"]) == ("failed", True)


def test_damaged_tries_do_not_stop_the_rest_of_the_arena(arena, rival):
    arena.write(arena.home / "tries/ledger.db", "not a database" * 100)
    web = Web(arena)
    web.api("/try", {"code": IDLE}, 503)
    challenge = web.api("/matches", {"bot_a_id": rival, "bot_b_id": rival})
    assert web.follow(challenge)["state"] == "done"


def own_part(job):
    """Without the opponents, which are shown as this arena's ledger knows them."""
    rows = [{**row, "bots": row["bots"]["ab".index(row["side"])]} for row in job["matches"]]
    keys = "id", "seed", "winner", "ticks", "side", "played_at"
    own = [[row["bots"]["hp"], row["bots"]["name"], *map(row.get, keys)] for row in rows]
    return own, job["findings"], job["created_at"], job["played"], job["planned"]


@pytest.mark.parametrize("fixture", ["tries-1", "tries-2"])
def test_the_tries_that_a_release_stored_keep_working(arena, fixture):
    make_ladder(arena, [], max_ticks=20)
    shutil.copytree(FIXTURES / fixture / "tries", arena.home / "tries")
    shown = json.loads((FIXTURES / fixture / "shown.json").read_text())
    web = Web(arena, "--try-age", "36500d")
    done = web.api(f"/api/jobs/{shown['done']['id']}")
    assert own_part(done) == own_part(shown["done"])
    for match in done["matches"]:
        assert web.request(f"/matches/{match['id']}") and web.request(f"/files/{match['id']}.js")
    if "open" in shown:
        assert done == shown["done"] | {"rating": None}
        ended = web.follow(shown["open"])
        assert ended["played"] == 6 and ended["matches"][0] == shown["open"]["matches"][0]
    assert not [path for path in (arena.home / "tries").iterdir() if path.is_dir()]


@pytest.mark.parametrize("width, height", sampled([(360, 740), (1280, 900)]))
def test_a_player_goes_from_an_idea_to_the_ladder(arena, github, browser, width, height):
    browser.resize(width, height)
    visitor.tries_and_enters(arena, github, browser)


def test_a_dropped_file_is_read_as_notepad_saved_it(arena, browser):
    browser.open(Web(arena).url + "/try")
    browser.find("#file").send_keys(str(arena.write("bot.py", ("# é\n" + IDLE).encode("utf-16"))))
    wait_for(lambda: browser.find("#answer").get_property("value") == "# é\n" + IDLE)
    browser.evaluate(
        """(data => {
            data.items.add(new File([new Uint8Array([80, 75, 0, 0])], '<b>bot.zip'));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer: data, bubbles: true}));
        })(new DataTransfer())"""
    )
    wait_for(lambda: "<b>bot.zip is not a text file" in browser.text("#refusal"))
