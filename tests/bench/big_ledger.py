"""Large homes, made up but consistent."""

import contextlib
import hashlib
import json
import math
import random
import sqlite3
import subprocess

BOTS = 1000
SOURCE = 'def decide(state, memory):\n    return {"type": "idle"}, memory\n# %d\n'


def add_bots(ledger, count):
    for n in range(1, count + 1):
        source = SOURCE % n
        digest = hashlib.sha256(f"bot.py\0{len(source)}\0{source}".encode()).hexdigest()
        ledger.execute("INSERT INTO sources (id, hash) VALUES (?, ?)", (n + 10, digest))
        ledger.execute("INSERT INTO source_files VALUES (?, 'bot.py', ?)", (n + 10, source))
        ledger.execute(
            "INSERT INTO bots (id, repository, branch, url, owner, name, llm, source, commit_id,"
            " submitted_at) VALUES (?1, ?2, 'main', ?2, 'o', ?3, ?4, ?5, 'abc', 0)",
            (f"{n + 10:08x}", f"/none/{n}", f"bot {n + 10}", f"model {n % 12}", n + 10),
        )
    ledger.execute(
        "INSERT INTO versions SELECT NULL, id, source, commit_id, submitted_at FROM bots"
    )


def pairings():
    chance = random.Random(1)
    strengths = [chance.gauss(0, 1.5) for _ in range(BOTS)]
    for low in range(BOTS):
        for high in range(low + 1, BOTS):
            odds = 1 / (1 + math.exp(strengths[high] - strengths[low]))
            outcomes = "".join("wl"[chance.random() > odds] for _ in range(2))
            yield low + 11, high + 11, outcomes, 100_000 * (outcomes.count("w") - 1)


# Every row shares the replay of the one real match.
COPY_MATCHES = """
INSERT INTO matches SELECT NULL, lower(hex(randomblob(8))), played_at, 'ladder', engine_revision,
    rule_set, 0, sandbox, iif((substr(outcomes, 1 + {swap}, 1) = 'w') != {swap}, 'a', 'b'), reason,
    ticks, replay, replay_bytes,
    {a}, printf('%08x', {a}), 'bot ' || {a}, a_llm, a_hp, 0, 1, 1, 1,
    {b}, printf('%08x', {b}), 'bot ' || {b}, b_llm, b_hp, 0, 1, 1, 1, python, NULL
FROM pairings, (SELECT * FROM matches WHERE number = 1)
"""


def make_big_ledger(program, home):
    """1,000 bots and a million matches: one seed, and every pairing."""

    def run(*arguments):
        return json.loads(subprocess.check_output([program, "--home", home, "--json", *arguments]))

    run("match", "dodger", "kiter")
    run("tournament", "--new-season", "--seeds", "1")
    with contextlib.closing(sqlite3.connect(f"{home}/ledger.db")) as ledger, ledger:
        ledger.execute("PRAGMA cache_size = -1000000")
        add_bots(ledger, BOTS)
        ledger.executemany("INSERT INTO pairings VALUES (1, ?, ?, ?, ?)", pairings())
        ledger.execute(COPY_MATCHES.format(a="low", b="high", swap=0))
        ledger.execute(COPY_MATCHES.format(a="high", b="low", swap=1))


def sparse_pairings(count):
    """Twenty opponents each on ten seeds: ten near in strength, and ten from anywhere."""
    chance = random.Random(1)
    strengths = sorted(chance.gauss(0, 1.5) for _ in range(count))
    for a in range(count):
        for b in [*range(a + 1, min(a + 6, count)), *chance.sample(range(count), 5)]:
            low, high = sorted((a, b))
            odds = 1 / (1 + math.exp(strengths[high] - strengths[low]))
            if low != high:
                yield low + 11, high + 11, "".join(chance.choices("wl", (odds, 1 - odds), k=20)), 0


def make_wide_ledger(program, home, count):
    """Many bots, with their pairings but without the rows of their matches."""
    subprocess.check_call([program, "--home", home, "tournament", "--quiet"])
    with contextlib.closing(sqlite3.connect(f"{home}/ledger.db")) as ledger, ledger:
        add_bots(ledger, count)
        insert = "INSERT OR IGNORE INTO pairings VALUES (1, ?, ?, ?, ?)"
        ledger.executemany(insert, sparse_pairings(count))


def add_a_year(program, home, nights=20):
    """Real runs of a big ledger, before each of which a fiftieth of the results change. Their rows
    are then repeated, run by run, up to 365."""
    with contextlib.closing(sqlite3.connect(f"{home}/ledger.db", isolation_level=None)) as ledger:
        for night in range(nights):
            ledger.execute(
                "UPDATE pairings SET outcomes = iif(outcomes = 'ww', 'll', 'ww')"
                " WHERE (low * 31 + high * high) % 50 = ?",
                (night,),
            )
            subprocess.check_call([program, "--home", home, "tournament", "--quiet"])
        ledger.execute("BEGIN")
        for run in range(ledger.execute("SELECT max(id) FROM runs").fetchone()[0] + 1, 366):
            for copy in (
                "runs SELECT ?1, season, ended_at FROM runs WHERE id = ?2",
                "places SELECT id, ?1, rank, rating, version FROM bots"
                " CROSS JOIN places ON bot = id AND run = ?2",
                "moves SELECT ?1, bot, old_rank, rank FROM moves WHERE run = ?2",
            ):
                ledger.execute(f"INSERT INTO {copy}", (run, run - nights + 1))
        ledger.execute("COMMIT")
