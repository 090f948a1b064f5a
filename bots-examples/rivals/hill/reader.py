"""Counts what the opponent does in each kind of situation: shoot, parry, swing, or step where.
Plays the best reply to that forecast, with enough noise to be hard to read in turn."""
import cmath
import random
from collections import Counter, defaultdict

import botarena
from botarena import rules

SHOOT, SWING, PARRY = "attack_ranged", "attack_melee", "defend"
GUN, SLOPE, CENTRE, FOOTHOLD, AIM, LEAD, NOISE = 0.58, 0.6, 0.4, 1.5, 0.5, 2.0, 0.3
FADE, TRUST, UNLIKELY = 0.95, 2.0, 0.03
COMPASS = [cmath.rect(1, turn * cmath.pi / 4) for turn in range(8)]


def place(thing):
    return complex(thing.x, thing.y)


def unit(vector):
    return vector / abs(vector) if abs(vector) > 1e-9 else 1 + 0j


def stride(vector):
    return unit(vector) * min(abs(vector), rules.move_speed)


def aimed(bot, line):
    return bot.facing_dx * line.real + bot.facing_dy * line.imag >= rules.cone_cos * abs(line)


def loaded(bot):
    return bot.cooldown == 0 and bot.uses > 0


def goal(bot, hill):
    """The hill to head for: the next one, once it is time to leave."""
    coming = complex(hill.next_x, hill.next_y)
    trip = (abs(coming - place(bot)) - rules.hill_radius) / rules.move_speed
    return coming if hill.ticks_left <= trip + LEAD else place(hill)


def as_action(choice, bot, target):
    """A choice is an action's type, or a step to take while turning toward the target."""
    if isinstance(choice, str):
        return {"type": choice}
    look = target - place(bot) - choice
    return {"type": "move_and_rotate", "dx": choice.real, "dy": choice.imag,
            "facing_dx": look.real, "facing_dy": look.imag}


def their_steps(game):
    here, hill = place(game.b), game.hill
    ahead = unit(place(game.a) - here) * rules.move_speed
    return {"stay": 0j, "hill": stride(place(hill) - here),
            "next": stride(complex(hill.next_x, hill.next_y) - here),
            "in": ahead, "out": -ahead, "left": ahead * 1j, "right": ahead * -1j}


def observed(before, game, kind):
    """Share the credit for the opponent's last action among the habits that explain it."""
    if kind in (SHOOT, SWING, PARRY):
        return {kind: 1.0}
    moved = place(game.b) - place(before.b)
    fits = {name: (1 + abs(step - moved)) ** -4 for name, step in their_steps(before).items()}
    return {name: fit / sum(fits.values()) for name, fit in fits.items()}


def situations(game, memory, last):
    """Keys for the habit counts, from the broadest to the most specific."""
    line = place(game.a) - place(game.b)
    reach = rules.melee_range, rules.melee_range + rules.move_speed, rules.ranged_range
    zone = sum(abs(line) > limit for limit in reach)
    target = goal(game.b, game.hill)
    settled = abs(target - place(game.b)) <= rules.hill_radius
    guns = zone, aimed(game.b, line), loaded(game.b), loaded(game.a) and aimed(game.a, -line)
    spot = guns, settled, target == place(game.hill)
    waits = tuple(min(wait, 4) for wait in memory["waits"])
    return [guns, spot, (guns, waits), (spot, last), (spot, waits, last, memory["mine"])]


def first_guess(game):
    line = place(game.a) - place(game.b)
    target = goal(game.b, game.hill)
    odds = dict.fromkeys(their_steps(game), 0.15)
    away = abs(target - place(game.b)) > rules.hill_radius
    odds["hill" if target == place(game.hill) else "next"] += 2 if away else 0.5
    if aimed(game.b, line) and abs(line) <= rules.ranged_range + rules.move_speed:
        odds[SHOOT] = 2.5 * loaded(game.b)
        odds[SWING] = 4 if abs(line) <= rules.melee_range else 0.3 * (not away)
        odds[PARRY] = 1.5 * (loaded(game.a) and aimed(game.a, -line))
    total = sum(odds.values())
    return Counter({name: odd / total for name, odd in odds.items()})


def forecast(game, keys, habits):
    odds = first_guess(game)
    for key in keys:
        seen = habits[key]
        total = sum(seen.values()) + TRUST
        odds = Counter({name: (seen[name] + TRUST * odds[name]) / total for name in [*odds, *seen]})
    return {name: odd for name, odd in odds.items() if odd > UNLIKELY}


def learn(habits, keys, credit):
    for key in keys:
        habits[key] = Counter({name: count * FADE for name, count in habits[key].items()})
        habits[key].update(credit)


def standing(bot, rival, target):
    """One side's worth in HP: health, gun, hold on the hill and threats for the next tick."""
    line, gap = place(rival) - place(bot), abs(target - place(bot))
    ground = SLOPE * gap + CENTRE * min(gap, rules.hill_radius * 1.5)
    worth = bot.hp - rules.hill_damage * (ground - FOOTHOLD * (gap <= rules.hill_radius))
    worth -= GUN * rules.ranged_damage * bot.cooldown / rules.ranged_cooldown
    if aimed(bot, line):
        worth += AIM * rules.melee_damage * (abs(line) <= rules.melee_range)
        if loaded(bot) and abs(line) <= rules.ranged_range:
            worth += rules.ranged_damage * (0.08 if rules.parry and aimed(rival, -line) else 0.35)
    return worth


def value(game, goals):
    if game.winner:
        return {"a": 40, "b": -40, "draw": -5}[game.winner] + game.a.hp - game.b.hp
    return standing(game.a, game.b, goals[0]) - standing(game.b, game.a, goals[1])


def my_choices(game, target):
    line = place(game.b) - place(game.a)
    steps = [unit(line) * rules.move_speed * turn for turn in COMPASS]
    choices = [0j, stride(target - place(game.a)), stride(place(game.hill) - place(game.a)), SWING]
    return [*dict.fromkeys(choices), *steps] + [SHOOT] * loaded(game.a) + [PARRY] * loaded(game.b)


def best_reply(game, odds):
    steps = their_steps(game)
    goals = goal(game.a, game.hill), goal(game.b, game.hill)
    expected = place(game.b) + sum(odd * steps.get(name, 0) for name, odd in odds.items())
    replies = [(odd, as_action(steps.get(name, name), game.b, place(game.a)))
               for name, odd in odds.items()]

    def score(action):
        worth = sum(odd * value(game.step(action, reply), goals) for odd, reply in replies)
        gamble = 3 if action["type"] in (SHOOT, PARRY) else 0.5
        return worth + random.gauss(0, NOISE * gamble)

    return max((as_action(c, game.a, expected) for c in my_choices(game, goals[0])), key=score)


def decide(state, memory):
    game, last = botarena.from_state(state), state["opponent_last_action"]
    if memory:
        learn(memory["habits"], memory["keys"], observed(memory["game"], game, last))
    else:
        memory = {"habits": defaultdict(Counter), "waits": (0, 0), "mine": "idle"}
    in_range = abs(place(game.a) - place(game.b)) <= rules.ranged_range
    memory["waits"] = [(wait + 1) * (in_range and loaded(bot))
                       for wait, bot in zip(memory["waits"], (game.a, game.b))]
    keys = situations(game, memory, last)
    action = best_reply(game, forecast(game, keys, memory["habits"]))
    memory.update(game=game, keys=keys, mine=action["type"])
    return action, memory
