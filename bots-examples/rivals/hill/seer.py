"""Roll a handful of my plans against a handful of theirs, a few ticks ahead, and score each pair.
Then mix my plans against a rival who mostly keeps its learned habits and partly outguesses me."""
import cmath
import math
import random
from operator import mul

from botarena import rules

SPEED, GAP, SIZE = rules.move_speed, 2 * rules.bot_radius, rules.arena_size
REACH, RANGE, CONE = rules.melee_range, rules.ranged_range, rules.cone_cos
SWING_HP, SHOT_HP, RELOAD = rules.melee_damage, rules.ranged_damage, rules.ranged_cooldown
RADIUS, DRAIN, TURN = rules.hill_radius, rules.hill_damage, math.radians(rules.turn_rate_degrees)
SHOOT, SWING, PARRY, MOVE = "attack_ranged", "attack_melee", "defend", "move_and_rotate"
DEPTH = 4
TRUST = 0.5  # Weight of the rival's habits against its best reply.
LANDS = 0.75  # Share of later shots assumed to get past a parry.
GUN = 0.35 * SHOT_HP / (RELOAD + 1)  # HP that a tick of cooldown costs.
PULL = 0.4 * DRAIN  # HP that a unit of distance from the hill costs.
LEAVE = 2.0  # Ticks to spare on reaching the next hill.


def unit(v):
    return v / abs(v) if v else 1 + 0j


def clamp(p):
    if 0 <= p.real <= SIZE and 0 <= p.imag <= SIZE:
        return p
    return complex(min(SIZE, max(0, p.real)), min(SIZE, max(0, p.imag)))


def toward(v):
    return v if abs(v) <= SPEED else v * (SPEED / abs(v))


def turned(facing, look):
    return facing * cmath.rect(1, max(-TURN, min(TURN, cmath.phase(look / facing))))


def goal(p, hill, following, left):
    return following if left < (abs(following - p) - RADIUS) / SPEED * 0.75 + LEAVE else hill


def follow(plan, t, p, facing, cooldown, other, hills):
    """Keep to the plan while it lasts, then fight or take the hill: (kind, step)."""
    if t < plan[2]:
        return plan[0], plan[1]
    distance = abs(other - p)
    if ((other - p) / facing).real >= CONE * distance:
        if cooldown <= t and distance <= RANGE:
            return SHOOT, 0
        if distance <= REACH:
            return SWING, 0
    return MOVE, toward(goal(p, hills[0], hills[1], hills[2] - t) - p)


def strike(kind, t, line, facing, cooldown, their_kind, their_facing):
    """Return the damage dealt and the tick on which the gun is next loaded."""
    distance = abs(line)
    if (line / facing).real >= CONE * distance:
        if kind == SWING and distance <= REACH:
            return SWING_HP, cooldown
        if kind == SHOOT and distance <= RANGE:
            parried = their_kind == PARRY and (-line / their_facing).real >= CONE * distance
            return 0 if parried and rules.parry else SHOT_HP * (LANDS if t else 1), t + RELOAD + 1
    return 0, cooldown


def standing(p, facing, cooldown, other, hills):
    now = min(1, max(0, (hills[2] - DEPTH - 3 - abs(hills[0] - p) / SPEED / 2) / 8))
    far = now * abs(hills[0] - p) + (1 - now) * abs(hills[1] - p) * 0.8
    return (unit(other - p) / facing).real * 2 - PULL * far - GUN * max(0, cooldown - DEPTH)


def rollout(me, foe, hills, mine, theirs):
    (a, face_a, gun_a, hp_a), (b, face_b, gun_b, hp_b) = me, foe
    for t in range(DEPTH):
        kind_a, step_a = follow(mine, t, a, face_a, gun_a, b, hills)
        kind_b, step_b = follow(theirs, t, b, face_b, gun_b, a, hills)
        a, b = clamp(a + step_a), clamp(b + step_b)
        if abs(b - a) < GAP:
            push = unit(b - a) * (GAP - abs(b - a)) / 2
            a, b = clamp(a - push), clamp(b + push)
        if kind_a == MOVE:
            face_a = turned(face_a, b - a)
        if kind_b == MOVE:
            face_b = turned(face_b, a - b)
        hit_a, gun_a = strike(kind_a, t, b - a, face_a, gun_a, kind_b, face_b)
        hit_b, gun_b = strike(kind_b, t, a - b, face_b, gun_b, kind_a, face_a)
        hill = hills[t >= hills[2]]
        held = (abs(a - hill) <= RADIUS) - (abs(b - hill) <= RADIUS)
        hp_a, hp_b = hp_a - hit_b - DRAIN * (held < 0), hp_b - hit_a - DRAIN * (held > 0)
        if hp_a <= 0 or hp_b <= 0:
            return hp_a - hp_b + (40 - 6 * t) * ((hp_a > 0) - (hp_b > 0))
    return hp_a - hp_b + standing(a, face_a, gun_a, b, hills) - standing(b, face_b, gun_b, a, hills)


def armed(bot, other):
    line = other[0] - bot[0]
    return bot[2] == 0 and abs(line) <= RANGE + SPEED and (unit(line) / bot[1]).real > CONE - 0.15


def plans(bot, other, hills, wide):
    """List plans as (kind, step, ticks)."""
    p, ahead = bot[0], unit(other[0] - bot[0]) * SPEED
    found = [(MOVE, toward(goal(p, *hills) - p), 1), (MOVE, ahead, 1), (MOVE, -ahead, 1)]
    if wide:
        found += [(MOVE, toward(hills[0] - p), 2), (MOVE, toward(hills[1] - p), 3), (MOVE, 0j, 1)]
        found += [(MOVE, ahead * side, 1) for side in (1j, -1j, unit(1 + 2j), unit(1 - 2j))]
    found += [(SWING, 0j, 1)] * (not wide or abs(other[0] - p) <= REACH + SPEED)
    return found + [(SHOOT, 0j, 1)] * armed(bot, other) + [(PARRY, 0j, 1)] * armed(other, bot)


def habits(tallies, theirs):
    """Blend what the rival did in like spots, from the broadest context to the narrowest."""
    odds = [{SHOOT: 3, SWING: 1.5, PARRY: 1.5, MOVE: 0.3}[plan[0]] for plan in theirs]
    odds[0] = 1.5
    for tally in tallies:
        total = sum(odds)
        odds = [2 * p / total + tally.get((plan[0], i * (plan[0] == MOVE)), 0)
                for i, (p, plan) in enumerate(zip(odds, theirs))]
    return [p / sum(odds) for p in odds]


def learn(tallies, theirs, moved, kind):
    seen = (kind if kind in (SHOOT, PARRY) else SWING, 0)
    if kind in (MOVE, "move", "rotate"):
        seen = (MOVE, min(range(3), key=lambda i: abs(theirs[i][1] - moved) + 0.5 * i))
    for tally in tallies:
        tally.update({key: count * 0.93 for key, count in tally.items()})
        tally[seen] = tally.get(seen, 0) + 1


def mix(table, odds):
    """Run regret matching against a rival who follows its habits with chance TRUST."""
    columns, regret, total = list(zip(*table)), [0] * len(table), [0] * len(table)
    mine, worst = [1 / len(table)] * len(table), [0] * len(odds)
    for turn in range(16):
        worst = [0.7 * w + sum(map(mul, column, mine)) for w, column in zip(worst, columns)]
        reply = worst.index(min(worst))
        values = [TRUST * sum(map(mul, row, odds)) + (1 - TRUST) * row[reply] for row in table]
        mean = sum(map(mul, values, mine))
        regret = [max(1e-9, r + v - mean) for r, v in zip(regret, values)]
        scale = sum(regret)
        mine = [r / scale for r in regret]
        total = [s + p * turn ** 3 for s, p in zip(total, mine)]
    return total


def decide(state, memory):
    me, foe = [(complex(*state[who + "_position"].values()),
                complex(*state[who + "_facing"].values()), state[gun + "_cooldown_remaining"],
                state[who + "_hp"]) for who, gun in (("own", "ranged"), ("opponent", "opponent"))]
    hills = [complex(state[key]["x"], state[key]["y"]) for key in ("hill", "next_hill")]
    hills.append(state["hill"]["ticks_left"])
    last, line = state["opponent_last_action"], foe[0] - me[0]
    if "tallies" in memory:
        learn(memory["tallies"], memory["theirs"], foe[0] - memory["was"], last)
    spot = (armed(me, foe), armed(foe, me), abs(line) <= REACH)
    place = spot + (abs(foe[0] - goal(foe[0], *hills)) <= RADIUS, last)
    tallies = [memory.setdefault(key, {}) for key in (spot, place, (place, memory.get("kind")))]
    mine, theirs = plans(me, foe, hills, True), plans(foe, me, hills, False)
    odds = habits(tallies, theirs)
    table = [[rollout(me, foe, hills, a, b) for b in theirs] for a in mine]
    kind, step, _ = random.choices(mine, mix(table, odds))[0]
    memory.update(tallies=tallies, theirs=theirs, was=foe[0], kind=kind)
    look = line - step + sum(p * plan[1] for p, plan in zip(odds, theirs))
    move = {"dx": step.real, "dy": step.imag, "facing_dx": look.real, "facing_dy": look.imag}
    return {"type": kind, **(move if kind == MOVE else {})}, memory
