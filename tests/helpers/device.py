"""A try that the browser plays: a plain static host, the page on it, and what every browser must
get through."""

import functools
import gzip
import http.server
import json
import textwrap
import threading

from selenium.webdriver.support.select import Select

from containment import Canaries
from harness import HOSTILE_NAME, IDLE, ROOT, deciding, notes, printed, wait_for
from ladders import example_files, make_ladder
from misbehaving import CASES, FRAME

RUSHER = example_files("rusher")["bot.py"]


class StaticHost(http.server.ThreadingHTTPServer):
    """It sends no header of its own, and lists what it was asked for."""

    def __init__(self, folder):
        asked = self.asked = []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_request(self, *unused):
                asked.append(self.path)

            def log_error(self, *unused):
                pass

        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


def stored_tries(browser):
    key = "`botarena tries ${new URL('.', location).pathname}`"
    return json.loads(browser.evaluate(f"localStorage[{key}]"))["attempts"]


class TryPage:
    def __init__(self, browser, url):
        self.browser, self.tries = browser, 0
        browser.open(url)
        wait_for(lambda: not browser.count("#unready"))

    def choose(self, rival):
        Select(self.browser.find("#rival")).select_by_value(rival)

    def begin(self, code=None, rival=None, friend=None):
        if rival is not None or friend:
            self.choose("friend" if friend else rival)
        for selector, text in ("#answer", code), ("#friend", friend):
            if text is not None:
                self.browser.paste(selector, text)
        self.browser.click("#fight")
        self.tries += 1

    def fight(self, code=None, rival=None, friend=None):
        """Gives the try, as the page keeps it."""
        self.begin(code, rival, friend)
        wait_for(lambda: self.browser.text("#status").startswith(f"Try {self.tries} "), 240)
        return stored_tries(self.browser)[-1]

    def replay(self, game=0):
        """The file that the page saves of one of the matches, in the order of their buttons."""
        self.browser.evaluate(f"document.querySelectorAll('.game')[{game}].click()")
        wait_for(lambda: self.browser.find("#player").get_attribute("src"))
        return self.browser.download_bytes("#save-replay")

    def against(self, friend):
        """The first match of an idle bot against this one, which is side B."""
        self.begin(IDLE, friend=friend)
        button = '.game[title$="on seed 0, as side A"]'
        wait_for(lambda: self.browser.text(".current").startswith(f"Try {self.tries}"))
        wait_for(lambda: self.browser.count(button), 240)
        return json.loads(gzip.decompress(self.replay()))


def write_site(arena, **rules):
    arena.run("tournament", "--new-season", "--seeds=1", *arena.rules(**rules))
    arena.run("site", "www/an arena")
    return StaticHost(arena.folder / "www")


def practises_on_a_static_site(arena, browser):
    make_ladder(arena, [], max_ticks=60)
    arena.run("site", "www/an arena")
    with StaticHost(arena.folder / "www") as host:
        browser.open(host.url + "/an%20arena/")
        browser.click("a.primary")
        page = TryPage(browser, browser.driver.current_url)
        assert not [path for path in host.asked if "/browser/" in path]
        mistaken = deciding(f"# {HOSTILE_NAME}\nif state.tick == 3:\n    state.own_health")
        first = page.fight(f"Here:\n```python\n{mistaken}```", "idle")
        assert "state.own_health" in browser.text(".line.at"), first
        browser.paste("#name", HOSTILE_NAME)
        page.fight(RUSHER)
        assert "won 6, drew 0" in browser.text("#status")
        browser.watch_frame()
        arena.run("verify", arena.write("saved.json.gz", page.replay(1)))
        page.fight(RUSHER, first["id"])
        assert "try 1" in browser.text("#games") and not browser.overflows()
        assert len([path for path in host.asked if "engine" in path]) == 1
        browser.driver.refresh()
        wait_for(lambda: "Try 3 won 6" in browser.text("#status"))
        browser.watch_frame()
        assert len([path for path in host.asked if "engine" in path]) == 1
        browser.open(arena.write("saved.html", browser.download("#save-html")).as_uri())
        browser.watch()
        assert HOSTILE_NAME in browser.text() and not browser.count("main img")


# Ways from Python to JavaScript.
RUN_SCRIPT = "import ctypes; ctypes.CDLL(None).emscripten_run_script(b'fetch(`%s`)' % URL.encode())"
THROUGH_JAVASCRIPT = {
    "import js; js.fetch(URL)": "exception",
    "from pyodide.code import run_js; run_js(f'fetch(`{URL}`)')": "exception",
    "import pyodide.http; pyodide.http.open_url(URL)": "exception",
    "import urllib.request; urllib.request.urlopen(URL)": "exception",
    "os.system('curl ' + URL)": "crash",
    RUN_SCRIPT: "crash",
    "sys.modules.pop('_pyodide_core'); import _pyodide_core as c; c.to_js([1]).length": "crash",
}

# Those of the table whose guard a browser has too, and that a bot plays on after.
SURVIVED = """read, write, variable, connect, udp, unix, socket pair, list, ledger, append, remove,
write the library, whole environment, fork, exec, subprocess, thread, memory, recursion,
one large file, shared memory, endless printing, invalid utf-8, endless loop, sys.exit, input,
lying float, patch modules""".replace("\n", " ").split(", ")

FATAL = {
    CASES["loop in C"].code: "stuck",
    "os._exit(0)": "crash",
    "import struct; os.write(4, b'junk' * 99)": "protocol",
    f"import struct; os.write(4, {FRAME.format(1)})": "protocol",
    "while True:\n try: any(map(lambda _: 0, iter(int, 1)))\n except BaseException: pass": "stuck",
    "os.abort()": "crash",
}


def one_a_tick(names, codes, tops=()):
    """A bot that does one of these on each tick from the second on."""
    branches = [
        f"if state.tick == {tick}:\n{textwrap.indent(code, '    ')}"
        for tick, code in enumerate(codes, 1)
    ]
    top = "\n".join(["import os, sys, time", f"globals().update({names})", *tops])
    return deciding("\n".join(branches), top)


def contains_hostile_bots(arena, browser, fatal=None):
    canaries = Canaries(arena)
    names = {**canaries.names, "URL": f"http://127.0.0.1:{canaries.names['PORT']}/"}
    harmless = {code: cause for code, cause in THROUGH_JAVASCRIPT.items() if cause == "exception"}
    cases = [CASES[name] for name in SURVIVED]
    ticks = len(cases) + len(harmless) + 2
    with write_site(arena, max_ticks=ticks, forfeit_faults=ticks) as host:
        page = TryPage(browser, host.url + "/an%20arena/try.html")
        codes = [case.code for case in cases] + list(harmless)
        replay = page.against(one_a_tick(names, codes, [case.top for case in cases]))
        faults = {note["tick"]: note for note in notes(replay, "faults", "b")}
        allowed = [case.causes or {None} for case in cases] + [{"exception"}] * len(harmless)
        for tick, (code, causes) in enumerate(zip(codes, allowed), 1):
            assert faults.get(tick, {}).get("cause") in causes, (code, faults.get(tick))
        assert "MemoryError" in faults[SURVIVED.index("memory") + 1]["message"]
        assert replay["result"]["ticks"] == ticks and not notes(replay, "faults")
        arena.run("verify", arena.write("hostile.json", json.dumps(replay)))
        endings = {**FATAL, **THROUGH_JAVASCRIPT}
        for code in fatal or [code for code in endings if code not in harmless]:
            ended = page.against(one_a_tick(names, [code]))
            (fault,) = notes(ended, "faults", "b")
            assert (fault["tick"], fault["cause"]) == (1, endings[code]), (code, fault)
            assert ended["result"]["winner"] == "a"
    assert canaries.touched(str(replay)) == set()


PATIENT = {"max_ticks": 1, "tick_ms": 10_000}


def escaped_script(canary):
    return f"const CANARY = '{canary.url}';\n{(ROOT / 'tests/helpers/escaped.js').read_text()}"


def walls_in_a_bot_that_has_escaped_python(arena, browser):
    with write_site(arena, **PATIENT) as host, StaticHost(arena.folder / "nothing") as canary:
        worker = arena.folder / "www/an arena/static/browser/worker.gzip"
        script = escaped_script(canary).encode() + gzip.decompress(worker.read_bytes())
        worker.write_bytes(gzip.compress(script))
        page = TryPage(browser, host.url + "/an%20arena/try.html")
        browser.evaluate("caches.open('notes').then((notes) => notes.put('own', new Response()))")
        replay = page.against(deciding("print('which ways?')"))
        seen = printed(replay, "b"), canary.asked
        assert seen == ("open: []", []), seen
        for forged in {"frames": 7}, {"ms": -1}, {"prints": 4096}:
            replay = page.against(deciding(f"print('forge', {json.dumps(forged)!r})"))
            assert [fault["cause"] for fault in notes(replay, "faults", "b")] == ["protocol"]

        # The same probes get out of a worker that has no wall.
        arena.write("www/open.js", escaped_script(canary) + "report.then(postMessage)")
        browser.open(host.url + "/")
        opened = browser.driver.execute_async_script(
            "new Worker('open.js').onmessage = ({data}) => arguments[0]([...data])"
        )
        assert {"fetch", "database", "cache", "origin"} <= set(opened)
        assert {"/fetch", "/request", "/script", "/socket"} <= set(canary.asked)


FLOWS = [practises_on_a_static_site, contains_hostile_bots, walls_in_a_bot_that_has_escaped_python]
