"""Pictures, the terminal, verify, and replays from strangers."""

import gzip
import json
import shutil
import signal
import termios

import pytest
from PIL import Image, ImageChops, ImageSequence

from harness import FIXTURES, HOSTILE_YAML, IDLE, deciding, on_terminal, read_replay

RESTLESS = deciding(
    """
    print(random.randbytes(70).hex())
    keys = "dx", "dy", "facing_dx", "facing_dy"
    return {"type": "move_and_rotate", **{key: random.uniform(-9, 9) for key in keys}}, memory
    """,
    "import random",
)


@pytest.fixture
def fight(arena):
    arena.run("match", "turtle", "rusher", "--replay", "fight.gz")
    return read_replay(arena.folder / "fight.gz")


def frames(path):
    with Image.open(path) as gif:
        return [
            (frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)
        ]


def test_the_exports_of_a_long_busy_match_stay_small(arena):
    match = arena.json("match", arena.bot(RESTLESS), "mine")
    assert arena.json("export", match["id"], "-o", "x.html")["bytes"] < 300_000
    assert arena.json("export", match["id"], "-o", "x.gif")["bytes"] < 2_000_000
    assert sum(duration for _, duration in frames(arena.folder / "x.gif")) < 10_000


def test_a_gif_moves_ends_on_the_result_and_can_be_cut(arena, fight):
    arena.run("export", "fight.gz", "-o", "whole.GIF")
    arena.run("export", "fight.gz", "-o", "clip.gif", "--from", 8, "--to", 11)
    whole, clip = frames(arena.folder / "whole.GIF"), frames(arena.folder / "clip.gif")
    # Two frames a tick, but ten and four for the last two; 24 of the blast; an opening and an end.
    assert (len(whole), len(clip)) == (2 * 25 + 14 + 24 + 2, 2 * 4 + 1) and whole[-1][1] == 3000
    assert len({image.tobytes() for image, _ in whole[:60]}) == 60
    under_the_result = 5, 433
    assert whole[-1][0].getpixel(under_the_result) == (0xFF, 0xA7, 0x33)
    assert clip[-1][0].getpixel(under_the_result) != (0xFF, 0xA7, 0x33)
    left_of_the_bar = 20, 42
    assert whole[1][0].getpixel(left_of_the_bar) == (0x4C, 0xC2, 0xFF)
    assert whole[-1][0].getpixel(left_of_the_bar) != (0x4C, 0xC2, 0xFF)
    assert "last tick, 26" in arena.error(
        "export", "fight.gz", "-o", "x.gif", "--from", 27, status=2
    )


def test_the_gif_of_a_close_brawl_stays_small(arena):
    match = arena.json("match", "strafer", "gambler", "--rules", "brawl", "--seed", 1)
    assert arena.json("export", match["id"], "-o", "x.gif")["bytes"] < 2_000_000


def test_pictures_carry_the_address_and_a_replay_can_be_saved_zipped(arena, fight):
    cards = []
    for flags in (), ("--url", "https://arena.example"):
        arena.run("export", "fight.gz", "-o", "card.png", *flags)
        cards.append(Image.open(arena.folder / "card.png").convert("RGB"))
    assert ImageChops.difference(*cards).getbbox()[3] < 70
    assert arena.json("export", "fight.gz", "-o", "x.json.gz")["format"] == "gz"
    assert read_replay(arena.folder / "x.json.gz") == fight


def test_the_card_draws_names_as_text_with_their_accents(arena):
    cards = []
    for name in "Zoë", "Zoe\u0308", "Zoe", "<b>Zoe</b>":
        bot = arena.bot(IDLE, files={"bot.yaml": f"name: {name}"})
        arena.run("export", arena.json("match", bot, "rusher")["id"], "-o", "card.png")
        cards.append(Image.open(arena.folder / "card.png").convert("RGB"))
    composed, combining, plain, marked_up = cards
    assert composed.size == (1200, 630) and composed == combining and plain != marked_up
    left, top, right, bottom = ImageChops.difference(composed, plain).getbbox()
    assert right - left < 20 and bottom - top < 12  # just the two dots


def test_a_match_of_no_ticks_exports_and_verifies(arena):
    arena.bot(deciding("pass", "import random\nassert random.random() > 0.5"))
    arena.run("tournament", "mine", "idle", "--seeds", 1)
    ((id,),) = arena.sql("SELECT id FROM matches WHERE ticks = 0")
    for format in "html", "gif", "png":
        arena.run("export", id, "-o", f"x.{format}")
    assert "while loading" in arena.run("show", id).stdout
    assert arena.json("verify", "--all", "--rerun")["verified"] == 2


def test_show_folds_repeats_and_keeps_escape_codes_from_the_terminal(arena):
    bot = arena.bot(deciding("print('\\033]0;x\\a\\x9b\\rhi')"), files={"bot.yaml": HOSTILE_YAML})
    id = arena.json("match", bot, "rusher")["id"]
    story = arena.run("show", id).stdout
    assert "idles ×15" in story and "swing hits for 10 ×10" in story and story.count("\n") < 12
    logs = arena.run("show", id, "--logs").stdout
    assert "tick 24   A|" in logs and not set(logs) & set("\033\a\x9b\r")


def test_watch_pauses_steps_and_quits(arena, fight):
    with on_terminal(arena, "watch", "fight.gz") as terminal:
        terminal.read_until("q quit")
        terminal.press(" rn")
        assert "shot hits for 15" in terminal.read_until("tick 8 of 0–26  1×  paused")
        terminal.press("\033[D")
        terminal.read_until("tick 7 of 0–26")
        terminal.press("q")
        terminal.read_until("\033[?1049l")
        terminal.read_until("wins by knockout")
        assert terminal.process.wait() == 0


def test_match_watch_plays_to_the_end_by_itself(arena):
    with on_terminal(arena, "match", "rusher", "idle", "--watch") as terminal:
        terminal.read_until("tick 24 of 0–24")
        terminal.read_until("Replay:")
        assert terminal.process.wait() == 0


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_watch_restores_the_terminal_on_a_signal(arena, fight, ending):
    with on_terminal(arena, "watch", "fight.gz") as terminal:
        terminal.read_until("q quit")
        assert not termios.tcgetattr(terminal.master)[3] & termios.ECHO
        terminal.process.send_signal(ending)
        terminal.read_until("\033[?25h\033[?1049l")
        assert terminal.process.wait() == -ending
        assert termios.tcgetattr(terminal.master)[3] & termios.ECHO


FORGERIES = {
    "frame": (lambda r: r["ticks"][7]["after"][1].update(x=50.000000001), 7),
    "action": (lambda r: r["ticks"][12]["actions"][0].update(type="idle"), 12),
    "event": (lambda r: r["ticks"][8].pop("events"), 8),
    "rules": (lambda r: r["rules"].update(ranged_damage=16), 8),
    "cut": (lambda r: r["ticks"].pop(), 26),
    "longer": (lambda r: r["ticks"].append(r["ticks"][0]), 27),
    "winner": (lambda r: r["result"].update(winner="a"), None),
    "seed": (lambda r: r.update(seed=1), None),
    "angles": (lambda r: r["angles"].update(cone_cos=0.9), None),
}


@pytest.mark.parametrize("case", FORGERIES)
def test_verify_names_the_first_tick_that_differs(arena, fight, case):
    forge, tick = FORGERIES[case]
    arena.run("verify", arena.write("true.json", json.dumps(fight)))
    forge(fight)
    report = arena.json("verify", arena.write("forged.json", json.dumps(fight)), status=1)
    assert [(f["status"], f["tick"]) for f in report["findings"]] == [("differs", tick)]


def test_a_replay_of_only_actions_and_frames_verifies(arena, fight):
    del fight["engine_revision"], fight["angles"]
    fight["ticks"] = [{key: tick[key] for key in ("actions", "after")} for tick in fight["ticks"]]
    arena.run("verify", arena.write("bare.json", json.dumps(fight)))
    assert arena.run("show", "bare.json").stdout == arena.run("show", "fight.gz").stdout


def test_another_engine_revision_is_not_called_forged(arena, fight):
    path = arena.write("other.json", json.dumps(fight | {"engine_revision": 99}))
    text = arena.run("verify", path, status=1).stdout
    assert "from engine revision 99" in text and "differs" not in text
    path.write_text(json.dumps(fight | {"engine_revision": 99, "rules": {"new_rule": 1}}))
    run = arena.run("verify", path, status=1)
    assert "from engine revision 99" in run.stdout + run.stderr


def test_rerun_catches_actions_that_are_not_the_bots_own(arena, fight):
    arena.run("verify", "--rerun", "fight.gz")
    assert "no source" in arena.error("verify", "--rerun", "fight.gz", "--home", "elsewhere")
    fight["bots"][0] = read_replay(arena.json("match", "idle", "idle")["replay"])["bots"][0]
    path = arena.write("claimed.json", json.dumps(fight))
    arena.run("verify", path)
    assert "tick 0: run again, A acts" in arena.run("verify", "--rerun", path, status=1).stdout


def test_verify_all_checks_each_replay_against_its_row(arena):
    matches = [arena.json("match", "rusher", "idle", "--seed", seed) for seed in range(5)]
    assert arena.json("verify", "--all")["verified"] == 5
    shutil.copy(matches[0]["replay"], matches[1]["replay"])
    arena.sql("UPDATE matches SET winner = 'b' WHERE number = 3")
    arena.sql("UPDATE matches SET replay = NULL WHERE number = 4")
    open(matches[4]["replay"], "w").close()
    report = arena.json("verify", "--all", status=1)
    assert (report["verified"], report["pruned"]) == (1, 1)
    assert [f["match"] for f in report["findings"]] == [matches[i]["id"] for i in (4, 2, 1)]


def test_a_replay_opens_however_it_was_saved_again(arena, fight):
    original = arena.run("export", "fight.gz", "-o", "-").stdout
    pretty = json.dumps(fight, indent=4, sort_keys=True).replace("\n", "\r\n")
    for content in pretty, "\ufeff" + original, gzip.compress(("\ufeff" + pretty).encode()):
        assert arena.run("export", arena.write("again", content), "-o", "-").stdout == original


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("replays/*")), ids=lambda path: path.name)
def test_a_replay_of_each_released_format_opens_whole(arena, path):
    assert json.loads(arena.run("export", path, "-o", "-").stdout) == json.loads(path.read_text())
    arena.run("verify", path)


BAD_REPLAYS = {
    "empty": (lambda good: b"", "is empty"),
    "cut gzip": (lambda good: gzip.compress(good)[:300], "truncated"),
    "cut json": (lambda good: good[:3000], "truncated"),
    "damaged": (lambda good: gzip.compress(good)[:-8] + bytes(8), "damaged"),
    "picture": (lambda good: b"\x89PNG\r\n", "not a replay"),
    "other json": (lambda good: b'{"name": 1}', "not a botarena replay"),
    "newer": (lambda good: b'{"ticks": [7], "format": 2}', "format 2, from a newer release"),
    "wrong value": (lambda good: good.replace(b'"hp": 85', b'"hp": "x"'), "tick 8: 'hp'"),
    "nested": (lambda good: b'{"a":' + b"[" * 10**6, "not a replay"),
    "bomb": (lambda good: gzip.compress(bytes(257 << 20), 1), "inflates past the limit of 256 MiB"),
}


@pytest.mark.parametrize("case", BAD_REPLAYS)
def test_a_bad_replay_gets_a_message_that_names_the_cause(arena, fight, case):
    spoil, words = BAD_REPLAYS[case]
    path = arena.write("bad", spoil(json.dumps(fight).encode()))
    for command in ["show"], ["verify"], ["export", "-o", "x.gif"]:
        assert words in arena.error(*command, path)
    assert not (arena.folder / "x.gif").exists()
