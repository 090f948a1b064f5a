"""submit --from: the ladder follows a roster."""

import pytest

from ladders import enter, make_ladder, small


@pytest.fixture
def follow(arena, github):
    make_ladder(arena, [], seeds=1, max_ticks=3)

    def follow(*rows):
        roster = arena.write("roster.txt", "\ufeff# bots\r\n" + "\r\n".join(rows))
        return arena.json("submit", "--from", roster, *github.trust)

    return follow


def ranked(arena):
    return {row["name"] for row in arena.json("leaderboard")["standings"]}


def test_rows_come_and_go_and_other_bots_are_left_alone(arena, github, follow):
    enter(arena, "idle")
    ann, bob = (github.push(f"{name}/bot", small(name)) for name in ("ann", "bob"))
    first = follow(ann, github.url("private/bot"), "not a url", bob)
    assert [bool(row["id"]) for row in first["rows"]] == [True, False, False, True]
    assert len(first["problems"]) == 2 and ranked(arena) == {"idle", "ann", "bob"}
    assert follow(ann + ".git")["withdrawn"] == [first["rows"][3]["id"]]
    github.push("bob/bot", small("bob", 2))
    arena.run("tournament", "--refresh")
    assert ranked(arena) == {"idle", "ann"}
    assert follow(ann, bob)["withdrawn"] == [] and ranked(arena) == {"idle", "ann", "bob"}
    assert len(follow()["withdrawn"]) == 2 and ranked(arena) == {"idle"}


def test_a_row_that_fails_keeps_its_bot(arena, github, follow):
    url = github.push("ann/bot", small("ann"))
    follow(url)
    (github.root / "ann/bot").rename(arena.folder / "gone")
    assert "missing or private" in follow(url)["problems"][0] and ranked(arena) == {"ann"}


def test_a_retirement_is_never_undone(arena, github, follow):
    ann, bob = (github.push(f"{name}/bot", small(name)) for name in ("ann", "bob"))
    follow(ann)
    arena.run("retire", "ann", "--owner=bob")
    github.push("ann/bot", small("ann", 2))
    assert [("retired" in problem) for problem in follow(ann, bob)["problems"]] == [True, True]
    assert ranked(arena) == set()


@pytest.mark.parametrize("flags", [(), ("--from=r", "url"), ("--from=r", "--branch=b")])
def test_it_takes_urls_or_a_roster(arena, flags):
    assert "give either" in arena.error("submit", *flags, status=2)


def test_a_roster_that_cannot_be_read_withdraws_nobody(arena, github, follow):
    follow(github.push("ann/bot", small("ann")))
    assert "rooster.txt" in arena.error("submit", "--from=rooster.txt")
    for blank in "-", arena.write("blank.txt", ""):
        assert "is empty" in arena.error("submit", "--from", blank)
    assert ranked(arena) == {"ann"}


def test_a_file_with_no_usable_row_is_an_error(arena, github, follow):
    follow(github.push("ann/bot", small("ann")))
    page = "<!DOCTYPE html>\n<title>Sign in</title>\n<a href=/login>Sign in</a>\n"
    for text in "404: Not Found", page, "\n", "\ufeff", "Name,URL\n", "#,Name,URL\n":
        roster = arena.write("download.csv", text)
        arena.error("submit", "--from", roster)
        arena.error("tournament", "--from", roster, "--name=Entries", "--no-fight")
    assert ranked(arena) == {"ann"}


def test_a_row_that_may_be_mistyped_withdraws_nobody(arena, github, follow):
    ann, bob = (github.push(f"{name}/bot", small(name)) for name in ("ann", "bob"))
    follow(ann, bob)
    for typo in bob[:-2] + "to", bob.replace("https", "htps"), bob + ".", bob + " (new)":
        followed = follow(ann, typo)
        assert followed["withdrawn"] == [] and "bob is not in" in followed["problems"][-1]
    form = arena.write("form.csv", f"Name,URL\nAnn,{ann}\nBob,{bob}\nBob,not sure\n")
    arena.run("submit", "--from", form, *github.trust)
    assert ranked(arena) == {"ann", "bob"}
    assert len(follow(ann)["withdrawn"]) == 1
