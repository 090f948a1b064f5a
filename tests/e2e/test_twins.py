"""Entrants and bots that share their code, and matches that several places count."""

from harness import deciding

SHOOTER = """
    own, other = state.own_position, state.opponent_position
    if abs(own.x - other.x) > 20:
        return {"type": "move", "dx": other.x - own.x, "dy": 0}, memory
    if %s and own.x < other.x:
        return {"type": "attack_ranged"}, memory"""


def test_a_tie_goes_to_a_margin_too_small_to_be_shown_in_tenths(arena):
    once = arena.bot(deciding(SHOOTER % "state.ranged_uses_remaining == 5"), "once")
    twice = arena.bot(deciding(SHOOTER % "state.ranged_uses_remaining >= 4"), "twice")
    rules = arena.rules(starting_hp=1, ranged_damage=0.0004, max_ticks=40)
    report = arena.json("tournament", once, twice, "--knockout", "--seeds=1", *rules)
    [tie] = report["rounds"][0]["ties"]
    assert (tie["wins"], tie["losses"], tie["decided_by"]) == (1, 1, "hp_margin")
    assert report["champion"] == "twice"
