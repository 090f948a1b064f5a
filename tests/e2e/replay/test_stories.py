"""What `show` and `practice` say happened."""

import re

from harness import IDLE, deciding


def test_a_zero_step_is_told_as_standing_still(arena):
    bot = arena.bot(IDLE.replace('"idle"', '"move_and_rotate", "dx": 0, "dy": 0'))
    report = arena.json("practice", bot, "--against", "idle", "--seeds", 1, "--report")
    assert "stands still (dx and dy are 0) ×500" in report["report"]
    assert {reason["cause"]: reason["count"] for reason in report["why"]}["still"] == 1000


def test_a_miss_has_its_tick_and_a_closer_look_gives_the_numbers(arena):
    body = """
        print("on", state.tick)
        if state.tick == 1:
            return {"type": "rotate", "dx": 0, "dy": 1}, memory
        if state.tick in (7, 8):
            return {"type": "attack_ranged" if state.tick == 7 else "attack_melee"}, memory"""
    rules = arena.rules(max_ticks=20, ranged_range=90)
    match = arena.json("match", arena.bot(deciding(body)), "idle", *rules)["id"]
    assert "shot misses (badly aimed) on tick 7" in arena.run("show", match).stdout
    text = arena.run("show", match, "--from", 7, "--to", 8, "--logs").stdout
    assert re.search(r"7 +A +10.00 +50.00 +90° .*: 90° off, and the cone is 22.5°", text)
    assert re.search(r"8 +A .*: 80.00 away, and the attack reaches 5", text)
    assert re.findall(r"\| on (\d+)", text) == ["7", "8"]
    assert "last tick, 19" in arena.error("show", match, "--from", 20, status=2)


def test_a_report_has_misses_by_opponent_and_the_worst_ticks_with_positions(arena):
    bot = arena.bot(IDLE.replace("idle", "attack_melee"))
    against = "--against", "idle", "--against", "kiter", "--seeds", 1
    report = arena.json("practice", bot, *against, "--report")["report"]
    assert "| idle | 0 | 2 | 0 | +0.0 | 0 | 1000 | 0 |" in report
    worst = report.partition("### The turning point")[2]
    assert "shot hits for 15" in worst and len(re.findall(r"A +10.00 +50.00", worst)) == 8


def test_the_turning_point_is_where_the_lead_went_and_not_the_last_blows(arena):
    # The opponent gets far ahead with single swings, and finishes with a flurry much later.
    body = """
        me, foe = state.own_position, state.opponent_position
        if state.tick in (60, 75, 90, 105, 120, 150, 151, 152):
            return {"type": "attack_melee"}, memory
        if abs(foe.x - me.x) > 4:
            return {"type": "move", "dx": foe.x - me.x, "dy": foe.y - me.y}, memory"""
    against = "--against", arena.bot(deciding(body)), "--seeds=1"
    rules = arena.rules(melee_damage=25, starting_hp=200)
    report = arena.json("practice", "idle", *against, *rules, "--report")["report"]
    ticks = re.findall(r"^ *(\d+) +A ", report.partition("### The turning point")[2], re.M)
    assert "60" in ticks and "150" not in ticks


def test_one_match_is_told_in_the_singular_and_a_crash_once(arena):
    swing = 'if state.tick == 0 and state.own_position.x < 50: return {"type": "attack_melee"}, {}'
    why = arena.json("practice", arena.bot(deciding(swing)), "--against=idle", "--seeds=1")["why"]
    assert any(reason["message"].startswith("match that it did not win") for reason in why)
    match = arena.json("match", arena.bot(deciding("os._exit(1)", "import os"), "quitter"), "idle")
    arena.run("export", match["id"], "-o", "fight.html")
    page = (arena.folder / "fight.html").read_text()
    assert "quitter crashed (" in page and "crashed (crashed" not in page


def test_practice_has_a_row_for_each_game_that_match_repeats(arena):
    against = "--against", "sniper", "--against", "wanderer"
    games = arena.json("practice", "rusher", *against, "--seed", 8, "--seeds", 2)["games"]
    assert len({(game["opponent"], game["seed"], game["side"]) for game in games}) == 8
    last = games[-1]
    match = arena.json("match", "wanderer", "rusher", "--seed", 9)
    assert (last["opponent"], last["side"]) == ("wanderer", "b")
    assert all(last[key] == match[key] for key in ("seed", "winner", "reason", "ticks"))


def test_compare_judges_by_the_opponents_and_gives_the_head_to_head_beside_that(arena):
    # The new one hits a bot that stands still, and so does the old one if it is approached.
    rushing = """
        game = botarena.from_state(state)
        if game.step({"type": "attack_melee"}, None).b.hp < game.b.hp:
            return {"type": "attack_melee"}, memory
        return {"type": "move", "dx": game.b.x - game.a.x, "dy": game.b.y - game.a.y}, memory"""
    old = arena.bot(IDLE.replace("idle", "attack_melee"), "old")
    new = arena.bot(deciding(rushing, "import botarena"), "new")
    report = arena.json("compare", old, new, "--against", "idle", *arena.rules(max_ticks=40))
    assert (report["verdict"], report["head_to_head"]["score"]) == ("better", 0)
    assert report["score"]["difference"] == 0.5
