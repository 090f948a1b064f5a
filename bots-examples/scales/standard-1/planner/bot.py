"""Planner: tries each of its actions in the kit against the opponent's likely replies.

It learns which replies are likely by replaying the last tick with each, and seeing which fits.
Points and directions are complex numbers, x + yj.
"""

import cmath
import math
import random

import botarena
from botarena import Fighter, Game, rules

MELEE, SHOOT, DEFEND = ({"type": name} for name in ("attack_melee", "attack_ranged", "defend"))
STEPS = [cmath.rect(rules.move_speed, i * math.tau / 12) for i in range(12)]
LIKELY = 3  # How many replies there is time to try.
FADE = 0.7  # Old habits count for less, since opponents change their plans.
CAUTION = 0.15  # An attack is never ruled out.
THREAT = 0.4  # A blow that is only lined up may yet be dodged.


def place(one: Fighter) -> complex:
    return complex(one.x, one.y)


def facing(one: Fighter) -> complex:
    return complex(one.facing_dx, one.facing_dy)


def off_aim(one: Fighter, other: Fighter) -> float:
    """The degrees that one must turn to face the other."""
    return abs(math.degrees(cmath.phase((place(other) - place(one)) / facing(one))))


def loaded(one: Fighter) -> bool:
    return one.uses > 0 and one.cooldown == 0


def threat(one: Fighter, other: Fighter) -> float:
    """The damage that one could do if the other stood still."""
    distance = abs(place(other) - place(one))
    shot = rules.ranged_damage * (loaded(one) and distance <= rules.ranged_range)
    swing = rules.melee_damage * (distance <= rules.melee_range)
    return max(shot, swing) if off_aim(one, other) <= rules.cone_degrees else 0


def stride(one: Fighter, step: complex, target: complex) -> dict:
    """Take a step while turning to face the target."""
    look = target - place(one) - step
    turn = {"facing_dx": look.real, "facing_dy": look.imag}
    return {"type": "move_and_rotate", "dx": step.real, "dy": step.imag, **turn}


def replies(game: Game, last_step: complex) -> list[dict]:
    """Attack, turn, keep going, charge, flee, or sidestep either way."""
    me, foe = place(game.a), game.b
    charge = cmath.rect(rules.move_speed, cmath.phase(me - place(foe)))
    steps = [0j, last_step, charge, -charge, charge * 1j, charge * -1j]
    return [SHOOT if loaded(foe) else MELEE] + [stride(foe, step, me) for step in steps]


def habits(game: Game, memory: dict) -> list[float]:
    """The weight of each reply, kept apart by who threatens whom. At first, fear an attack."""
    situation = threat(game.a, game.b), threat(game.b, game.a), loaded(game.b)
    return memory.setdefault(situation, [0.5, 0.1, 0.2, 0.2, 0.0, 0.0, 0.0])


def observe(state, memory: dict) -> Game:
    """Learn from the last tick, and return the game with the opponent's hidden gun filled in."""
    seen = botarena.from_state(state)
    if "last" not in memory:
        return seen
    before, action, guesses = memory["last"]
    weights = habits(before, memory)
    for i, guess in enumerate(guesses):
        after = before.step(action, guess)
        error = abs(place(after.b) - place(seen.b)) / rules.move_speed
        error += abs(facing(after.b) - facing(seen.b)) + (after.a.hp != seen.a.hp)
        weights[i] = FADE * weights[i] + (1 - FADE) * math.exp(-4 * error)
    if seen.hill:  # These rules hide nothing.
        return seen
    if before.a.hp > seen.a.hp == before.step(action, SHOOT).a.hp:
        return botarena.from_state(state, rules.ranged_cooldown, before.b.uses - 1)
    return botarena.from_state(state, max(0, before.b.cooldown - 1), before.b.uses)


def value(game: Game, urge: float) -> float:
    """Rate a position, in HP: the lead, the next blows, and being well placed and aimed."""
    me, foe = game.a, game.b
    if game.winner:
        return rules.starting_hp * {"a": 2, "draw": -0.5, "b": -2}[game.winner]
    # From two steps away a shot is hard to dodge, and the opponent cannot slip behind us.
    wanted = max(rules.melee_range, 2 * rules.move_speed * loaded(me))
    gap = abs(abs(place(foe) - place(me)) - wanted) / rules.move_speed
    if game.hill:
        gap = 3 * max(abs(complex(game.hill.x, game.hill.y) - place(me)) / rules.move_speed, 1)
    angles = (2 * min(off_aim(foe, me), 90) - 3 * off_aim(me, foe)) / 90
    return me.hp - foe.hp + THREAT * (threat(me, foe) - threat(foe, me)) + angles - urge * gap


def must_brace(me: Fighter, foe: Fighter) -> bool:
    """Is a shot worth blocking two ticks away? That is further than the search can see."""
    near = rules.melee_range + rules.move_speed
    due = 0 < foe.uses < rules.ranged_uses and foe.cooldown <= 2
    # Block what we cannot return, and its last shot, so that an even trade ends in our favour.
    worthwhile = me.uses == 0 or me.cooldown > foe.cooldown or foe.uses == 1
    return due and worthwhile and near < abs(place(foe) - place(me)) <= rules.ranged_range


def decide(state, memory: dict) -> tuple[dict, dict]:
    game = observe(state, memory)
    me, foe = game.a, game.b
    last_step = place(foe) - place(memory["last"][0].b) if "last" in memory else 0j
    guesses = replies(game, last_step)
    likely = sorted(zip(habits(game, memory), guesses), key=lambda pair: -pair[0])[:LIKELY]
    target = place(game.step({"type": "idle"}, likely[0][1]).b)
    likely.append((CAUTION, guesses[0]))
    # Without a lead, a stand-off is no win, so take more and more risk, in waves.
    if me.hp > foe.hp or foe.hp != memory.get("foe_hp"):
        memory["content"], memory["foe_hp"] = game.tick, foe.hp
    urge = 1 + 0.2 * ((game.tick - memory["content"]) % 30)

    def worth(action: dict) -> float:
        return sum(weight * value(game.step(action, reply), urge) for weight, reply in likely)

    # A random twist to the steps keeps two bots from repeating one dance for ever.
    twist = cmath.rect(1, random.uniform(0, math.tau))
    moves = [stride(me, step * twist, target) for step in [0j, *STEPS]]
    action = max([*moves, MELEE, SHOOT, *[DEFEND] * rules.parry], key=worth)
    if not rules.parry and must_brace(me, foe):
        covered = off_aim(me, foe) > 180 - rules.cone_degrees / 2
        action = DEFEND if covered else stride(me, 0j, 2 * place(me) - place(foe))
    memory["last"] = game, action, guesses
    return action, memory
