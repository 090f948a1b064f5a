"""Tries that the browser plays by itself, on a static site and under `try: browser`."""

import gzip
import json
import shutil

import pytest
from selenium.webdriver.support.select import Select

import device
from device import RUSHER, TryPage, write_site
from harness import EXAMPLES, FIXTURES, IDLE, deciding, notes, printed, read_replay, wait_for
from ladders import example_files, make_ladder
from links import dead_links
from webclient import Web

REMEMBERS = """
import builtins, math, os, random, sys
kept = [getattr(builtins, "note", 0), math.pi, "colorsys" in sys.modules, os.getcwd()]
print(kept, open(sys.path[0], "rb").fileno(), random.random() != random.random())
builtins.note = math.pi = 1
import colorsys
held = open(sys.path[0], "rb")
"""


def test_a_player_practises_on_a_static_site(arena, browser):
    browser.resize(360, 740)
    device.practises_on_a_static_site(arena, browser)
    assert not [url for url in browser.requests() if url.startswith("http") and "//127." not in url]


def test_a_bot_may_sleep_as_on_a_server(arena, browser):
    with write_site(arena, max_ticks=2) as host:
        page = TryPage(browser, host.url + "/an%20arena/try.html")
        replay = page.against(deciding("time.sleep(0.01)", "import time"))
    assert replay["result"]["ticks"] == 2 and not notes(replay, "faults", "b")


# It fails as Safari on iOS 18 does, on a module with the garbage collector's instruction ref.test.
FRAGILE_BROWSER = """
Object.defineProperty(navigator, "userAgent", { value: %r });
WebAssembly.Module = new Proxy(WebAssembly.Module, { construct(Module, [bytes]) {
  if (new Uint8Array(bytes).join().includes(",251,20,")) reportError(new Error("wasm-gc"));
  return new Module(bytes);
}});
"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3) AppleWebKit/605.1.15 Version/18.3 Safari/604.1"


@pytest.mark.parametrize(
    "agent, status", [(IPHONE, "won 0, drew 6"), ("Other/1.0", "wasm-gc")], ids=["safari", "other"]
)
def test_safari_is_given_no_module_that_needs_garbage_collection(arena, browser, agent, status):
    with write_site(arena, max_ticks=1) as host:
        worker = arena.folder / "www/an arena/static/browser/worker.gzip"
        script = (FRAGILE_BROWSER % agent).encode() + gzip.decompress(worker.read_bytes())
        worker.write_bytes(gzip.compress(script))
        TryPage(browser, host.url + "/an%20arena/try.html").begin(IDLE, "idle")
        wait_for(lambda: status in browser.text("main"))
    browser.errors()


@pytest.mark.parametrize(
    "change, lack",
    [
        ("delete self.WebAssembly", "WebAssembly, which Lockdown Mode turns off"),
        ("WebAssembly.validate = () => false", "WebAssembly exceptions"),
        ("delete self.DecompressionStream", "DecompressionStream"),
    ],
)
def test_an_old_browser_is_told_what_it_lacks(arena, browser, change, lack):
    with write_site(arena) as host:
        page = TryPage(browser, host.url + "/an%20arena/try.html")
        browser.evaluate(change)
        page.begin(IDLE)
        wait_for(lambda: f"lacks {lack}. To play here, use Safari" in browser.text("main"))
        assert browser.find("#answer").get_attribute("value") == IDLE


@pytest.mark.soak
def test_a_bot_that_needs_the_servers_fast_steps_is_on_time(arena, browser):
    """These steps take about half of a tick on a server, and eight times as long in Python."""
    body = """
        game, walk = botarena.from_state(state), {"type": "move_and_rotate", "dx": 9.0, "dy": 2.0}
        for _ in range(100_000):
            game.step(walk, walk)"""
    with write_site(arena, max_ticks=2) as host:
        page = TryPage(browser, host.url + "/an%20arena/try.html")
        page.begin(deciding(body, "import botarena"), "idle")
        wait_for(lambda: browser.count(".game"), 240)
        replay = json.loads(gzip.decompress(page.replay()))
    assert notes(replay, "faults") == notes(replay, "faults", "b") == []


def test_hostile_bots_are_contained(arena, browser):
    device.contains_hostile_bots(arena, browser, [device.RUN_SCRIPT, next(iter(device.FATAL))])


@pytest.mark.soak
def test_every_hostile_bot_is_contained(arena, browser):
    device.contains_hostile_bots(arena, browser)


def test_the_browser_walls_in_a_bot_that_has_escaped_python(arena, browser):
    device.walls_in_a_bot_that_has_escaped_python(arena, browser)
    assert any("Content Security Policy" in error for error in browser.errors())


def same_as_on_the_server(page, web, code, against):
    ours, theirs = page.fight(code, against), web.try_out(code, against=[against] * bool(against))
    keys = "level", "where", "message", "count"
    assert [[one[key] for key in keys] for one in ours["findings"]] == [
        [one[key] for key in keys] for one in theirs["findings"]
    ]
    assert ours["report"] == theirs["report"]
    return theirs


@pytest.mark.soak
def test_a_server_can_leave_tries_to_the_browser_with_the_same_results(arena, make_arena, browser):
    other = make_arena()
    for each in arena, other:
        make_ladder(each, [], max_ticks=50)
    arena.write("home/arena.yaml", "try: browser\n")
    web, native = Web(arena, "--closed"), Web(other)
    assert "in the browser" in web.api("/try", {"code": IDLE}, 403)["error"]
    page = TryPage(browser, web.url + "/try")
    noisy = deciding(
        "draw.label(1, 2, '雪'); print(state, rules.max_ticks)\n"
        "if state.tick % 9 == 8: state.own_hpp\n"
        "return {'type': 'move', 'dx': random.random(), 'dy': 1, 'extra': 1}, memory",
        "import random\nfrom botarena import draw, rules",
    )
    job = same_as_on_the_server(page, native, noisy, "wanderer")
    first = next(row for row in job["matches"] if (row["seed"], row["side"]) == (0, "a"))
    theirs = json.loads(gzip.decompress(native.request(first["replay"])))
    assert {**json.loads(gzip.decompress(page.replay())), "python": ""} == {**theirs, "python": ""}
    for mistaken in "I cannot.", "import numpy\n" + IDLE:
        same_as_on_the_server(page, native, mistaken, "idle")

    page.fight(REMEMBERS + IDLE, friend=REMEMBERS + IDLE)
    replays = [json.loads(gzip.decompress(page.replay(game))) for game in range(6)]
    (seen,) = {printed(replay, side) for replay in replays for side in "ab"}
    assert seen.startswith("[0, 3.141592653589793, False")
    assert not (arena.home / "tries").exists()


# Pyodide's Python rounds some results the other way, which changes how these brawl matches end.
# The table gives the seeds of such matches, by bot and rival.
SEEDS_APART = {
    "dodger": {"gambler": [1], "learner": [0], "marksman": [0, 1], "strafer": [0, 1]},
    "flanker": {
        "flanker": [0],
        "gambler": [0, 1],
        "learner": [0, 1],
        "marksman": [0],
        "strafer": [0, 1],
    },
    "kiter": {"strafer": [0]},
    "planner": {
        "gambler": [1],
        "learner": [1],
        "marksman": [0, 1],
        "search": [1],
        "strafer": [0, 1],
    },
    "skirmisher": {"gambler": [0], "marksman": [0, 1]},
    "wanderer": {"marksman": [0, 1], "search": [1], "strafer": [0, 1]},
}
ROUNDED_APART = {
    ("brawl", name, rival, seed)
    for name, rivals in SEEDS_APART.items()
    for rival, seeds in rivals.items()
    for seed in seeds
}


def assert_parted_by_a_last_digit(page, game, theirs):
    buttons = page.browser.evaluate("[...document.querySelectorAll('.game')].map(b => b.value)")
    ours = json.loads(gzip.decompress(page.replay(buttons.index(game["id"]))))
    actions = [[one for tick in it["ticks"] for one in tick["actions"]] for it in (ours, theirs)]
    own, other = next(pair for pair in zip(*actions) if pair[0] != pair[1])
    assert own == pytest.approx(other, rel=1e-13)


@pytest.mark.soak
@pytest.mark.parametrize("rules", ["standard", "brawl", "hill"])
def test_the_examples_get_the_results_that_they_get_on_a_server(arena, browser, rules):
    arena.run("tournament", "--new-season", "--rules", rules)
    arena.run("site", "www")
    with device.StaticHost(arena.folder / "www") as host:
        page = TryPage(browser, host.url + "/try.html")
        for name in EXAMPLES:
            games = page.fight(example_files(name)["bot.py"], "")["games"]
            for game in games:
                order = 1 if game["side"] == "a" else -1
                sides = [name, game["rival"]][::order]
                native = arena.json("match", *sides, "--seed", game["seed"], "--rules", rules)
                theirs = read_replay(native["replay"])
                own, rival = theirs["result"]["hp"][::order]
                if game["margin"] != own - rival:
                    assert (rules, name, game["rival"], game["seed"]) in ROUNDED_APART, game
                    assert_parted_by_a_last_digit(page, game, theirs)


@pytest.mark.soak
def test_a_folder_plays_under_chosen_rules_and_replays_are_opened(arena, browser):
    files = {
        "bot.yaml": "name: folded\nllm: m\ninclude:\n  - helper.py\n  - data/*.json\n",
        "helper.py": "import json\nSTEP = json.load(open('data/step.json'))\n",
        "data/step.json": "2",
        "data/notes.txt": "left out",
    }
    body = "return {'type': 'move', 'dx': helper.STEP, 'dy': state.hill.x * 0}, memory"
    folder = arena.bot(deciding(body, "import helper"), files=files)
    native = arena.json("match", folder, "idle", "--rules=hill")["replay"]
    with write_site(arena, max_ticks=3) as host:
        page = TryPage(browser, host.url + "/an%20arena/try.html")
        Select(browser.find("#rules")).select_by_value("hill")
        assert "next_hill" in browser.find("#prompt").get_property("textContent")
        browser.find("#folder").send_keys(str(folder))
        wait_for(lambda: "helper.py" in browser.text("#companions"))
        assert page.fight(rival="idle")["findings"] == []
        ours = json.loads(gzip.decompress(page.replay()))
        assert {**ours, "python": ""} == {**read_replay(native), "python": ""}

        page.choose("friend")
        browser.paste("#friend", "Sorry, no."), browser.paste("#answer", RUSHER)
        browser.click("#fight")
        wait_for(lambda: "friend's bot cannot be read" in browser.text("#refusal"))

        ours["ticks"][5]["after"][0]["x"] += 1
        refused = {
            "changed.json": (json.dumps(ours), "on tick 5 it differs"),
            "cut.json.gz": (open(native, "rb").read()[:300], "ends early"),
            "other.json": ('{"a": 1}', "no 'format'"),
        }
        for name, (content, cause) in refused.items():
            browser.find("#replay").send_keys(str(arena.write(name, content)))
            wait_for(lambda: cause in browser.text("#refusal"))
        browser.find("#replay").send_keys(str(sorted(FIXTURES.glob("replays/*"))[0]))
        wait_for(lambda: not browser.text("#refusal"))
        browser.watch_frame()


def test_a_build_without_pyodide_writes_the_rest_and_says_what_is_missing(arena, prefix):
    shutil.copytree(prefix, arena.folder / "bare", ignore=shutil.ignore_patterns("browser", "doc"))
    whole, arena.program = arena.program, arena.folder / "bare/bin/botarena"
    make_ladder(arena, ["idle"])
    assert "scripts/build-browser" in arena.run("site", "public").stderr
    assert not (arena.folder / "public/try.html").exists()
    assert dead_links(arena.folder / "public") == []
    arena.write("home/arena.yaml", "try: browser\n")
    assert "scripts/build-browser" in arena.error("serve", "--listen=127.0.0.1:0", status=3)
    arena.program = whole
    arena.run("site", "public")
    licences = (arena.folder / "public/static/browser/licences.txt").read_text()
    assert "Mozilla Public License" in licences and dead_links(arena.folder / "public") == []
    arena.write("home/arena.yaml", "try: off\n")
    assert arena.run("site", "public").stderr == ""
    assert not [*(arena.folder / "public").glob("static/browser/*")]
