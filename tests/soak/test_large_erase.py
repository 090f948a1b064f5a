"""Erasing from a ledger of a million matches, beside other writers."""

import json
import threading
import time

from bench.big_ledger import make_big_ledger
from harness import IDLE
from webclient import Web


def test_an_erase_delays_no_write_by_a_second_and_needs_little_disk(arena):
    make_big_ledger(arena.program, arena.home)
    arena.sql_script(
        """UPDATE matches SET replay = NULL;
        UPDATE bots SET name = 'zq-name' WHERE id = '000001f4';
        UPDATE matches SET a_name = 'zq-name' WHERE a_bot = '000001f4';
        UPDATE matches SET b_name = 'zq-name' WHERE b_bot = '000001f4'"""
    )
    arena.write("home/arena.yaml", "entries: [paste]\n")
    web = Web(arena)
    key = web.api("/bots", {"code": IDLE, "wait": True}, 200)["key"]
    withdrawal = json.dumps({"key": key, "action": "withdraw"})

    def size():
        return sum(path.stat().st_size for path in arena.home.glob("ledger.db*"))

    def read_pages():
        while process.poll() is None:
            web.request("/api/matches")

    before, delays, sizes, began = size(), [], [], time.monotonic()
    process = arena.start("retire", "--erase", "zq-name")
    threading.Thread(target=read_pages).start()
    while process.poll() is None:
        asked = time.monotonic()
        web.request("/mine", withdrawal)
        delays.append(time.monotonic() - asked)
        sizes.append(size())
        time.sleep(0.02)
    growth = (max(sizes) - before) / 2**20
    print(f"{time.monotonic() - began:.1f} s, slowest write {max(delays):.2f} s, {growth:.1f} MiB")
    assert process.returncode == 0 and max(delays) < 1 and growth < 50
    assert not any(b"zq-name" in path.read_bytes() for path in arena.home.glob("ledger.db*"))
    assert arena.sql("PRAGMA integrity_check") == [("ok",)]
