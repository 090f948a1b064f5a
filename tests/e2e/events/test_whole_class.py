"""A class of 24 sloppy entries, from the sign-up form to the final on a projector."""

import csv
import io
import re

import pytest
from selenium.webdriver.common.keys import Keys

from gitserver import Trouble, git
from harness import HOSTILE_NAME, IDLE, sampled, wait_for
from ladders import example_files, small
from links import dead_links
from webclient import Web

EXAMPLES = ["rusher", "sniper", "kiter", "turtle", "wanderer", "idle"]
SLOPPY_URLS = ["{}", " {}.git/ ", "{}/tree/main", "{}/blob/main/bot.py", "Here: {} (thanks!)"]
FAILURES = {
    "Broken": "bot.py:1: SyntaxError",
    "Private": "missing or private",
    "Late": "'will send later' is not",
    "Blank": "no URL",
    "Sneaky": "is not one repository's URL",
    "Misfiled": "rename it to bot.py",
    "Mistyped": "cannot reach the host",
    "Secret": "user name or password",
}


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def write_form(arena, rows):
    text = io.StringIO()
    form = csv.writer(text)
    form.writerow(["Timestamp", "Team", "Email address", "Link to your repository", "Comments"])
    for team, url in rows:
        form.writerow(["2030/01/02 10:00:00", team, "pupil@school.invalid", url, "a, b\nprivate"])
    arena.write("signup.csv", "\ufeff" + text.getvalue() + ",,,,\r\n")


def sign_up(arena, github):
    """Gives the names of the 16 whose bots work."""
    rows = [("Team 2", github.push("t2/old", small("old")))]
    for n in range(13):
        files = example_files(EXAMPLES[n % 6], llm=f"model {n % 2}", extra=f"# {n}\n")
        rows.append((f"Team {n}", SLOPPY_URLS[n % 5].format(github.push(f"t{n}/bot", files))))
    arena.bot(IDLE, "solution")
    rows += [
        (HOSTILE_NAME, github.push("h/bot", example_files("rusher", extra="# h\n"))),
        ("=Équipe, 3", github.push("e/bot", {"bot.py": IDLE})),
        ("Copier", github.push("c/bot", example_files("rusher", "mine", extra="# 0\n"))),
        ("Broken", github.push("b/bot", {"bot.py": "def ("})),
        ("Private", github.push("private/bot", small("private"))),
        ("Late", "will send later"),
        ("Blank", ""),
        ("Sneaky", str(arena.folder / "solution")),
        ("Misfiled", github.push("m/bot", {"main.py": IDLE})),
        ("Mistyped", "https://localhost:1/t/bot"),
        ("Secret", f"https://me:hunter2@{github.host}/t1/bot"),
    ]
    write_form(arena, rows)
    return {team for team, _ in rows} - set(FAILURES)


def by_entrant(report):
    return {row["entrant"]: row for row in report["entrants"]}


def check_entries(arena, github, working):
    deadline = "tournament", "--from", "signup.csv", "--no-fight", *github.trust
    report = arena.json(*deadline, "--name=Entries", "--seeds=1", *arena.rules(max_ticks=40))
    entries = by_entrant(report)
    assert len(entries) == 24 and arena.json("matches")["total"] == 0
    assert {name for name, row in entries.items() if row["status"] == "entered"} == working
    for name, cause in FAILURES.items():
        assert entries[name]["status"] == "failed" and cause in entries[name]["problem"], name
    assert entries["Team 2"]["url"] == github.url("t2/bot")
    assert entries["Broken"]["commit"] == git(github.root / "b/bot", "rev-parse", "HEAD")
    assert "Team 2 has more than one row: the last one counts" in report["problems"]
    github.push("t5/bot", example_files("rusher", extra="# after the deadline\n"))
    assert "Team 5 is now at commit" in arena.run(*deadline).stderr
    return entries


def check_qualifier(arena, github, entries):
    github.requests.clear()
    report = arena.json("tournament", "--entrants", "Entries", "--name", "Qualifier")
    played = by_entrant(report)
    assert github.requests == [] and report["played"] == 15 * 14
    for name, row in entries.items():
        assert all(played[name][key] == row[key] for key in ("url", "commit", "source_hash"))
    copier, original = played["Copier"], played["Team 0"]
    assert (copier["same_code_as"], original["same_code_as"]) == ("Team 0", "Copier")
    assert copier["rank"] == original["rank"] and copier["wins"] == original["wins"] > 0
    grades = rows_of(arena.run("leaderboard", "--event", "Qualifier", "--csv").stdout)
    assert len(grades) == 24 and "'=Équipe, 3" in [row["entrant"] for row in grades]
    games = rows_of(arena.run("matches", "--event", "Qualifier", "--csv").stdout)
    assert len(games) == 210 and {game["events"] for game in games} == {"Qualifier"}
    for row in grades:
        won = [g for g in games if g.get(g["winner"] + "_source_hash") == row["source_hash"]]
        assert len(won) == int(row["wins"])
        assert row["commit"] == (played[row["entrant"].lstrip("'")]["commit"] or "")
    assert arena.json("matches", "--event=Qualifier", "--bot=Copier")["total"] == 28
    return played


def check_site(arena, browser, final):
    arena.run("site", "public", "--replays", 1)
    site = arena.folder / "public"
    assert dead_links(site) == []
    stored = b"".join(p.read_bytes() for p in [*site.rglob("*.html"), *arena.home.glob("*.db*")])
    assert not re.search(rb"school\.invalid|hunter2|a, b", stored)
    browser.resize(360, 740)
    browser.open((site / "index.html").as_uri())
    assert "No bots yet" not in browser.text()
    browser.click("a[href='event/2.html']")
    assert all(cause in browser.text() for cause in FAILURES.values())
    assert HOSTILE_NAME in browser.text() and "Rules: its own" in browser.text()
    assert not browser.overflows()
    browser.click(".cross td.behind a")
    assert "Report" in browser.text() and not browser.overflows()
    browser.click("tr:target .chips a[href]")
    browser.watch()
    browser.open((site / "event/3.html").as_uri())
    assert f"Champion: {final['champion']}" in browser.text() and not browser.overflows()


def test_a_class_goes_from_its_form_to_a_champion(arena, github, browser):
    entries = check_entries(arena, github, sign_up(arena, github))
    qualifier = check_qualifier(arena, github, entries)
    knockout = "--entrants=Qualifier", "--top=8", "--knockout", "--name=Final"
    final = arena.json("tournament", *knockout)
    ranks = [qualifier[row["entrant"]]["rank"] for row in final["entrants"]]
    assert ranks == sorted(row["rank"] for row in qualifier.values() if row["rank"])[:8]
    assert [len(each["ties"]) for each in final["rounds"]] == [4, 2, 1]
    assert final["champion"] == final["rounds"][-1]["ties"][0]["winner"]
    assert final["first_seed"] == 1 and final["rules"]["max_ticks"] == 40
    check_site(arena, browser, final)


def test_a_host_that_is_down_keeps_an_event_from_being_saved_unless_forced(arena, github):
    write_form(arena, [("One", github.push("ann/bot", small("one"))), ("Two", "none")])
    github.troubles += [Trouble("GET", 429, [("Retry-After", 3600)])] * 2
    event = "tournament", "--from=signup.csv", "--name=Entries", "--no-fight", *github.trust
    assert arena.json(*event, status=3)["event"] is None
    assert "try again later" in arena.json(*event, "--force")["entrants"][0]["problem"]


def test_bots_without_a_name_go_by_their_owners(arena, github):
    urls = [github.push(f"{owner}/bot", {"bot.py": f"{IDLE}#{owner}"}) for owner in ("ann", "bo")]
    report = arena.json("tournament", *urls, "--no-fight", *github.trust)
    assert list(by_entrant(report)) == ["ann/bot", "bo/bot"]


@pytest.fixture
def cup(arena):
    """Five entrants, so three have byes. Those do nothing, and two of them draw."""
    bots = [arena.bot(f"{IDLE}#{n}", name) for n, name in enumerate(["one", "two", "three"])]
    rules = arena.rules(max_ticks=60)
    return "tournament", *bots, "sniper", "rusher", "--knockout", "--seeds=1", "--name=Cup", *rules


def test_a_knockout_gives_byes_breaks_ties_and_resumes(arena, cup):
    stopped = arena.json(*cup, "--max-time=0")
    assert (stopped["champion"], stopped["event"], stopped["unplayed"]) == (None, None, 2)
    report = arena.json(*cup)
    ties = [(t["seeding"], t["decided_by"]) for each in report["rounds"] for t in each["ties"]]
    assert [seeds for seeds, _ in ties[:4]] == [[1, None], [4, 5], [2, None], [3, None]]
    assert [decider for _, decider in ties[:4]] == ["bye", "wins", "bye", "bye"]
    assert ties[5] == ([2, 3], "seeding") and report["played"] == 8
    assert sorted(row["rank"] for row in report["entrants"]) == [1, 2, 3, 3, 5]
    assert report["standings"][0]["label"] == report["champion"]
    again = arena.json(*cup)
    assert (again["played"], again["event"], again["rounds"]) == (0, 1, report["rounds"])
    assert "equal HP, on starting rank" in arena.run("leaderboard", "--event=1").stdout


@pytest.mark.parametrize("way", sampled(["live", "static"]))
def test_a_bracket_is_played_through_with_no_result_shown_early(arena, cup, browser, way):
    report = arena.json(*cup)
    champion, first_winner = report["champion"], report["rounds"][0]["ties"][1]["winner"]
    arena.run("site", "public")
    static = (arena.folder / "public/events.html").as_uri()
    browser.open(Web(arena).url + "/events" if way == "live" else static)
    assert champion not in browser.text()
    browser.click(".event > a")
    assert browser.text(".bracket").count(first_winner) == 1 and "2–0" not in browser.text()
    browser.press(" ")
    browser.watch_frame()
    assert "fight 1 of 2" in browser.text() and "0 – 0" in browser.text("#caption")
    browser.driver.switch_to.frame(browser.find("iframe"))
    browser.evaluate("document.getElementById('end').click()")
    browser.driver.switch_to.default_content()
    wait_for(lambda: "0 – 0" not in browser.text("#caption"))
    browser.click("#skip")
    browser.driver.refresh()
    assert "goes on: 2–0" in browser.text("#caption")
    assert browser.text(".bracket").count(first_winner) == 2
    browser.press(Keys.ARROW_LEFT, Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    assert browser.text(".bracket").count(first_winner) == 1
    for _ in range(4):
        assert "champion" not in browser.text()
        browser.click("#skip")
    assert re.search(f"{champion}. is the champion", browser.text("#caption"))


@pytest.mark.parametrize(
    "flags, status, words",
    [
        (["--entrants=Cupp"], 1, "Did you mean 'Cup'?"),
        (["--entrants=Cup", "rusher"], 2, "name no others"),
        (["--entrants=Cup", "--top=2"], 2, "nobody played"),
        (["rusher", "idle", "--top=2"], 2, "give --entrants"),
        (["--knockout"], 2, "is for an event"),
        (["--entrants=Cup", "--knockout", "--no-fight"], 2, "either --knockout or --no-fight"),
    ],
)
def test_flags_that_do_not_fit_are_explained(arena, flags, status, words):
    arena.run("tournament", "rusher", "idle", "--no-fight", "--name=Cup")
    assert words in arena.error("tournament", *flags, status=status)
