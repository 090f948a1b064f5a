"""A try in Chromium, from a static site on loopback, beside the same try on a server."""

import json
import shutil
import statistics
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).resolve().parents[1] / "helpers"))
from browser import Page, start_chromium  # noqa: E402
from device import StaticHost, TryPage  # noqa: E402
from ladders import example_files  # noqa: E402

# The page does the waiting, since each of a driver's questions would take time from the try.
TIMED_TRY = """
const [code, number, done] = arguments, began = performance.now(), times = {};
const since = () => (performance.now() - began) / 1000;
document.getElementById("answer").value = code;
document.getElementById("answer").dispatchEvent(new Event("input"));
document.getElementById("fight").click();
const old = document.getElementById("player");
const timer = setInterval(() => {
  const player = document.getElementById("player");
  if (player !== old && player.contentWindow?.fight) times.first ??= since();
  const status = document.getElementById("status").textContent;
  if (!status.startsWith(`Try ${number} `) || !times.first) return;
  clearInterval(timer);
  done({...times, report: since(), games: document.querySelectorAll(".game").length});
}, 25);
"""


def timed_try(page, name):
    page.tries += 1
    times = page.browser.driver.execute_async_script(
        TIMED_TRY, example_files(name)["bot.py"], page.tries
    )
    time.sleep(2)  # as a player reads the report
    return times


def on_server(url, name):
    began, body = time.perf_counter(), json.dumps({"code": example_files(name)["bot.py"]})
    job = json.load(urllib.request.urlopen(f"{url}/try", body.encode()))
    while job["state"] != "done":
        time.sleep(0.05)
        job = json.load(urllib.request.urlopen(f"{url}/api/jobs/{job['id']}"))
    return time.perf_counter() - began


def renderers_mib(driver):
    """The page's process, and that of its walls."""
    family = psutil.Process(driver.service.process.pid).children(recursive=True)
    renderers = [one for one in family if "--type=renderer" in " ".join(one.cmdline())]
    renderers = [one for one in renderers if "--top-chrome-webui" not in " ".join(one.cmdline())]
    return sum(one.memory_full_info().pss for one in renderers) / 2**20


def open_page(driver, host):
    driver.set_script_timeout(90)
    time.sleep(2)  # for the browser's own start
    return TryPage(Page(driver), f"{host.url}/try.html")


def one_round(host, server_url):
    with start_chromium(whole=True, logs=False) as driver:
        page = open_page(driver, host)
        first, later = timed_try(page, "rusher"), timed_try(page, "dodger")
    native = on_server(server_url, "dodger")
    return first["first"], later["first"], later["report"], native, later["games"]


def measure_memory(host):
    with start_chromium(whole=True, logs=False) as driver:
        page, sizes = open_page(driver, host), []
        page.choose("idle")
        for _ in range(20):
            timed_try(page, "rusher")
            sizes.append(renderers_mib(driver))
    print(f"MiB (PSS) after 20 tries: {sizes[-1]:.0f}; after one: {sizes[0]:.0f}")


def bench_browser(program, rounds):
    for folder in "www", "tried":  # of another build
        shutil.rmtree(folder, ignore_errors=True)
    serving = [program, "serve", "--home=tried", "--listen=127.0.0.1:0", "--json"]
    with subprocess.Popen(serving, stdout=subprocess.PIPE) as server, StaticHost("www") as host:
        try:
            url = json.loads(server.stdout.readline())["url"]
            subprocess.run([program, "site", "www", "--home=tried", "--quiet"], check=True)
            rows = [one_round(host, url) for _ in range(rounds)]
        finally:
            server.terminate()
        first, later, report, native, games = map(statistics.median, zip(*rows))
        size = sum(Path("www", path[1:]).stat().st_size for path in set(host.asked))
        print(f"the first fight: {first:.1f} s with an empty cache, {later:.1f} s on a later try")
        print(f"dodger's report, {games:.0f} matches: {report:.1f} s; on a server: {native:.1f} s")
        print(f"the download: {size / 1e6:.1f} MB")
        measure_memory(host)
