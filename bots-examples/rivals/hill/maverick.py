"""Scores every pair of moves in HP (damage, gun, aim, hill) and solves that matrix game.
The mixed strategy leans toward whatever punishes the rival's habits in like situations."""
import cmath
import math
import random
from operator import add

import botarena

R = botarena.rules
# Weights, as multiples of the damage that each one stands for; from self-play.
WEIGHTS = (0.23, 0.13, 1.95, 1.5, 2.5, 3.65, 2.37, 0.96, 0.22)
GUN, COVER, WALK, ENTRY, EDGE, CENTRE, RACE, STAKE, AIM = WEIGHTS
SWING, SHOOT, PARRY, MOVE = "attack_melee", "attack_ranged", "defend", "move_and_rotate"
BEARINGS = [cmath.rect(1, math.radians(angle)) for angle in (0, 50, -50, 90, -90, 180)]
ROUNDS, TRUST = 120, 0.8


def unit(vector):
    return vector / abs(vector) if vector else 1 + 0j


def inside(place):
    return complex(*(min(R.arena_size, max(0, axis)) for axis in (place.real, place.imag)))


def turned(facing, toward):
    limit = math.radians(R.turn_rate_degrees)
    return facing * cmath.rect(1, max(-limit, min(limit, cmath.phase(toward / facing))))


def options(bot, rival, hill):
    """Map each sensible move's name to its (type, place, facing, cooldown)."""
    place, facing = complex(bot.x, bot.y), complex(bot.facing_dx, bot.facing_dy)
    target = complex(rival.x, rival.y)
    cooldown = bot.cooldown if bot.uses else R.ranged_cooldown + 1
    reach = abs(target - place) - R.move_speed
    steps = {"stay": 0j, "hill": hill[0] - place, "next": hill[1] - place}
    steps.update(enumerate(unit(target - place) * turn * R.move_speed for turn in BEARINGS))
    moves = {}
    for name, step in steps.items():
        end = inside(place + unit(step) * min(abs(step), R.move_speed))
        moves[name] = (MOVE, end, turned(facing, target - end), cooldown)
    useful = {SWING: reach <= R.melee_range, SHOOT: not cooldown and reach <= R.ranged_range,
              PARRY: R.parry and not rival.cooldown and reach <= R.ranged_range}
    moves.update({kind: (kind, place, facing, cooldown) for kind in useful if useful[kind]})
    return moves


def footing(place, hill):
    """Return the HP that standing here is likely to cost, on this hill and on the next."""
    now, later, left = hill
    distance = abs(place - now)
    gap = distance - R.hill_radius
    cost = CENTRE * min(distance, R.hill_radius) / R.move_speed
    if gap > 0:
        cost += EDGE + WALK * gap / R.move_speed + ENTRY * min(1, gap / R.bot_radius)
    race = RACE * abs(place - later) / R.move_speed
    return R.hill_damage * (min(cost, STAKE * (left - 1)) + race + (gap > 0))


def offence(move, aim, distance, parried):
    """Return the damage that a move deals, and the worth of the threats that it keeps."""
    kind, _, _, cooldown = move
    damage = threat = 0
    if aim >= R.cone_cos:
        if kind == SWING and distance <= R.melee_range:
            damage = R.melee_damage
        elif kind == SHOOT and distance <= R.ranged_range:
            damage = 0 if parried else R.ranged_damage
            cooldown = R.ranged_cooldown + 1
        if distance <= R.melee_range:
            threat = R.melee_damage * AIM * (aim - R.cone_cos) / (1 - R.cone_cos)
        if cooldown <= 1 and distance <= R.ranged_range:
            threat += COVER * R.ranged_damage
    reload = max(0, cooldown - 1) / R.ranged_cooldown
    return damage, threat + 0.5 * aim - GUN * R.ranged_damage * reload


def separated(here, there):
    push = unit(there - here) * max(0, R.bot_radius - abs(there - here) / 2)
    return here - push, there + push


def payoff(mine, theirs, hill, costs, health):
    here, there = mine[1], theirs[1]
    line, distance = unit(there - here), abs(there - here)
    if distance < 2 * R.bot_radius:
        here, there = separated(here, there)
        distance, ground = 2 * R.bot_radius, footing(there, hill) - footing(here, hill)
    else:
        ground = costs[there] - costs[here]
    my_aim, their_aim = (mine[2] / line).real, -(theirs[2] / line).real
    dealt, edge = offence(mine, my_aim, distance, theirs[0] == PARRY and their_aim >= R.cone_cos)
    taken, risk = offence(theirs, their_aim, distance, mine[0] == PARRY and my_aim >= R.cone_cos)
    held = (abs(here - hill[0]) <= R.hill_radius) - (abs(there - hill[0]) <= R.hill_radius)
    lost = health[0] <= taken + R.hill_damage * (held < 0)
    won = health[1] <= dealt + R.hill_damage * (held > 0)
    # The prize is modest: a large one makes the bot cower while the hill drains it.
    prize = R.ranged_damage * (won - lost)
    return dealt - taken + edge - risk + ground + prize


def solve(matrix):
    """Draw a row from the equilibrium that fictitious play approaches."""
    columns = list(zip(*matrix))
    gains, losses, picks = [sum(row) / len(row) for row in matrix], [0] * len(columns), []
    for _ in range(ROUNDS):
        picks.append(gains.index(max(gains)))
        losses = list(map(add, losses, matrix[picks[-1]]))
        gains = list(map(add, gains, columns[losses.index(min(losses))]))
    return random.choice(picks[ROUNDS // 6:])


def situations(game, state, memory):
    """Describe the moment from coarse to fine, as keys to the rival's habits."""
    me, rival, hill = game.a, game.b, game.hill
    line = complex(me.x - rival.x, me.y - rival.y)
    aimed = (complex(rival.facing_dx, rival.facing_dy) / unit(line)).real >= R.cone_cos
    band = sum(abs(line) > R.melee_range + extra for extra in (0, R.move_speed))
    armed = [not bot.cooldown and abs(line) <= R.ranged_range for bot in (me, rival)]
    waits = memory["waits"] = [min(3, n + 1) * on for n, on in zip(memory["waits"], armed)]
    held = math.hypot(rival.x - hill.x, rival.y - hill.y) <= R.hill_radius
    coarse = (band, aimed, *armed)
    middle = (*coarse, held, max(waits) == 1, waits[1] == 1)
    return coarse, middle, (*middle, *waits, state["opponent_last_action"])


def learn(game, state, memory):
    """Count the rival's last move under each key that described that moment."""
    keys, mine, theirs = memory["last"]
    seen, place = state["opponent_last_action"], complex(game.b.x, game.b.y)
    errors = {name: abs(separated(mine[1], move[1])[1] - place)
              for name, move in theirs.items() if move[0] == MOVE}
    name = seen if seen in theirs else min(errors, key=errors.get)
    for key in keys:
        counts = {old: 0.9 * n for old, n in memory["habits"].get(key, {}).items()}
        memory["habits"][key] = {**counts, name: counts.get(name, 0) + 1}


def forecast(keys, names, habits):
    """Return the chance of each rival move; what is short of 1 is left to the worst case."""
    chances = [0] * len(names)
    for key in keys:
        counts = [habits.get(key, {}).get(name, 0) for name in names]
        chances = [(TRUST * n + 2.5 * p) / (sum(counts) + 2.5) for n, p in zip(counts, chances)]
    return chances


def decide(state, memory):
    memory = memory or {"habits": {}, "waits": [0, 0]}
    game = botarena.from_state(state)
    if "last" in memory:
        learn(game, state, memory)
    top = game.hill
    hill = (complex(top.x, top.y), complex(top.next_x, top.next_y), top.ticks_left)
    mine, theirs = list(options(game.a, game.b, hill).values()), options(game.b, game.a, hill)
    costs = {move[1]: footing(move[1], hill) for move in (*mine, *theirs.values())}
    health, keys = (game.a.hp, game.b.hp), situations(game, state, memory)
    chances = forecast(keys, theirs, memory["habits"])
    doubt, matrix = 1 - sum(chances), []
    for move in mine:
        row = [payoff(move, reply, hill, costs, health) for reply in theirs.values()]
        expected = sum(p * value for p, value in zip(chances, row))
        matrix.append([expected + doubt * value for value in row])
    kind, end, facing, _ = move = mine[solve(matrix)]
    memory["last"] = (keys, move, theirs)
    step = {"dx": end.real - game.a.x, "dy": end.imag - game.a.y,
            "facing_dx": facing.real, "facing_dy": facing.imag}
    return {"type": kind, **(step if kind == MOVE else {})}, memory
