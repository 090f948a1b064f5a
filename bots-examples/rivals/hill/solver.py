"""Solve each tick as a small zero-sum matrix game over kit steps, and sample the mixed strategy.
The payoffs lean toward the opponent's observed habits, so a predictable one is punished."""
import math
import random
from operator import add, sub

import botarena

R = botarena.rules
GUN = 0.5 * R.ranged_damage  # HP that a loaded gun is worth over one just fired
PACE = 3.7  # worth of a tick's walk to the hill, in ticks of hill damage
EARLY = 4.8  # the same, when late for the next hill
DEPTH = 3.5  # the same, for standing at the centre rather than on the rim
HOLD = 1.5  # the same, for being on the hill at all
AIM = 0.7  # share of a swing that being lined up for it is worth
TRUST = 0.7  # the most weight that habits can get
ROUNDS = 110
AROUND = {"in": 1, "out": -1, "left": 1j, "right": -1j}


def place(thing):
    return complex(thing.x, thing.y)


def walk(step, look):
    """Step by `step`, ending up facing the point at offset `look` from the start."""
    step *= R.move_speed / max(abs(step), R.move_speed)
    look -= step
    return {"type": "move_and_rotate", "dx": step.real, "dy": step.imag,
            "facing_dx": look.real, "facing_dy": look.imag}


def loaded(bot):
    return bot.cooldown == 0 and bot.uses > 0


def candidates(me, foe, hill):
    """The actions worth weighing for one side, by a name that habits are counted under."""
    here = place(me)
    look = place(foe) - here
    distance = abs(look)
    ahead = look / (distance or 1) * R.move_speed
    goal, later = place(hill) - here, complex(hill.next_x, hill.next_y) - here
    options = {"stand": walk(0j, look), "hill": walk(goal, look)}
    if hill.ticks_left < abs(later) / R.move_speed + 3:
        options["next"] = walk(later, look)
    if distance <= R.ranged_range + 2 * R.move_speed:
        options.update((name, walk(ahead * turn, look)) for name, turn in AROUND.items())
    if distance <= R.melee_range + 2 * R.move_speed:
        side = 1 if (goal * look.conjugate()).imag > 0 else -1
        options["slip"] = walk(ahead * complex(1, side), look)
    if distance <= R.melee_range + R.move_speed:
        options["attack_melee"] = {"type": "attack_melee"}
    if distance <= R.ranged_range + R.move_speed:
        if loaded(me):
            options["attack_ranged"] = {"type": "attack_ranged"}
        if loaded(foe) and R.parry:
            options["defend"] = {"type": "defend"}
    return options


def ground_valuer(hill):
    """A function from a position after this tick to its worth in future hill damage."""
    centre, later, left = place(hill), complex(hill.next_x, hill.next_y), hill.ticks_left - 1
    radius, speed, damage = R.hill_radius, R.move_speed, R.hill_damage
    if left <= 0:
        centre, left = later, R.hill_ticks
    lasting = min(1, left / 10)

    def value(x, y):
        here = complex(x, y)
        gap = abs(here - centre)
        late = max(0, (abs(here - later)) / speed + 2 - left)
        if gap <= radius:
            return damage * (lasting * (HOLD + DEPTH * (1 - gap / radius)) - EARLY * late)
        return -damage * (PACE * min((gap - radius) / speed, left) + EARLY * late)

    return value


def weapon_value(bot, dx, dy, distance):
    """The worth of a bot's gun and aim, with its target at offset (dx, dy)."""
    value = -GUN * (bot.cooldown / R.ranged_cooldown if bot.uses else 1)
    if bot.facing_dx * dx + bot.facing_dy * dy >= R.cone_cos * distance:
        return value
    if distance <= R.melee_range:
        value -= AIM * R.melee_damage
    return value - (0.3 * GUN if bot.cooldown <= 1 else 0.3)


def evaluate(game, ground):
    a, b = game.a, game.b
    if game.winner:
        return a.hp - b.hp + {"a": 30, "b": -30, "draw": 0}[game.winner]
    dx, dy = b.x - a.x, b.y - a.y
    distance = math.hypot(dx, dy)
    weapons = weapon_value(a, dx, dy, distance) - weapon_value(b, -dx, -dy, distance)
    return a.hp - b.hp + weapons + ground(a.x, a.y) - ground(b.x, b.y)


def solve(rows):
    """The row player's weights, by alternating fictitious play without its opening rounds."""
    columns = list(zip(*rows))
    gains = [sum(row) / len(row) for row in rows]
    losses, weights = [0] * len(columns), [0] * len(rows)
    for turn in range(ROUNDS):
        mine = gains.index(max(gains))
        weights[mine] += turn >= ROUNDS // 6
        losses = list(map(sub, losses, rows[mine]))
        gains = list(map(add, gains, columns[losses.index(max(losses))]))
    return weights


def situations(game, state, memory):
    """A coarse and a fine key for the opponent's habits."""
    a, b = game.a, game.b
    reach = (abs(place(a) - place(b)) - R.melee_range) / R.move_speed
    on_hill = abs(place(b) - place(game.hill)) <= R.hill_radius
    ages = memory.get("ages", (0, 0))
    ages = tuple(min(2, age + 1) * loaded(bot) for age, bot in zip(ages, (a, b)))
    memory["ages"] = ages
    coarse = (loaded(a), loaded(b), reach <= 0, reach <= 1)
    return coarse, (coarse, ages, on_hill, state["opponent_last_action"])


def learn(game, state, memory):
    """Count the opponent's last action under the candidate that best explains it."""
    before, mine, theirs, keys = memory["last"]
    name = state["opponent_last_action"]
    if name not in theirs:
        moves = [key for key in theirs if "dx" in theirs[key]]
        name = min(moves, key=lambda n: abs(place(before.step(mine, theirs[n]).b) - place(game.b)))
    for key in keys:
        counts = {other: 0.9 * count for other, count in memory.get(key, {}).items()}
        memory[key] = {**counts, name: counts.get(name, 0) + 1}


def lean(rows, theirs, keys, memory):
    """Blend each row with its payoff against the opponent's habits, by the weight of evidence."""
    coarse, fine = (memory.get(key, {}) for key in keys)
    counts = [0.2 * coarse.get(name, 0) + fine.get(name, 0) for name in theirs]
    share = TRUST / (sum(counts) + 1.5)
    doubt = 1 - share * sum(counts)
    habits = [share * sum(n * cell for n, cell in zip(counts, row)) for row in rows]
    return [[doubt * cell + habit for cell in row] for row, habit in zip(rows, habits)]


def decide(state, memory):
    game = botarena.from_state(state)
    if "last" in memory:
        learn(game, state, memory)
    mine = list(candidates(game.a, game.b, game.hill).values())
    theirs = candidates(game.b, game.a, game.hill)
    ground = ground_valuer(game.hill)
    rows = [[evaluate(game.step(a, b), ground) for b in theirs.values()] for a in mine]
    keys = situations(game, state, memory)
    action = random.choices(mine, solve(lean(rows, theirs, keys, memory)))[0]
    memory["last"] = game, action, theirs, keys
    return action, memory
