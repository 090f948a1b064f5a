"""Counter-puncher: learns the opponent's habits at each range, draws a miss, punishes it."""
import random
from math import hypot

import botarena
from botarena import rules as R

S, V, MR, RR, MD, RD = (
    R.arena_size,
    R.move_speed,
    R.melee_range,
    R.ranged_range,
    R.melee_damage,
    R.ranged_damage,
)
CD, CC, B = R.ranged_cooldown, R.cone_cos, 2 * R.bot_radius

K = RD / (CD + 1)  # worth of one tick of cooldown
BANDS = (MR - V + 1e-6, MR, MR + V, MR + 2 * V, RR - V, RR, RR + V)
SHOT, HIT = {"type": "attack_ranged"}, {"type": "attack_melee"}
N, cache = {}, {}  # habits: shoot, melee, in, out, left, right, turn


def look(g):
    a, b = g.a, g.b
    x, y = b.x - a.x, b.y - a.y
    d = hypot(x, y) or 1e-9
    x, y = x / d, y / d
    me, he = a.facing_dx * x + a.facing_dy * y, -b.facing_dx * x - b.facing_dy * y
    band = 0
    while band < 7 and d > BANDS[band]:
        band += 1
    return a, b, d, x, y, me, he, (band, b.cooldown == 0, he >= CC, a.cooldown == 0)


def blend(p, key, w):
    n = N.get(key)
    if not n:
        return p
    t = sum(n) + w
    return [(c + w * q) / t for c, q in zip(n, p)]


def habits(c):
    if c not in cache:
        band, ready, aimed, _ = c
        if not aimed:
            p = [0, 0, 0.4, 0.1, 0.05, 0.05, 0.4]
        elif ready and band < 6:
            p = [0.88, 0.04 * (band < 3), 0.06, 0.02, 0, 0, 0]
        elif band < 2:
            p = [0, 0.88, 0.04, 0.08, 0, 0, 0]
        elif band == 2:
            p = [0, 0.45, 0.45, 0.1, 0, 0, 0]
        elif ready and band == 6:
            p = [0.45, 0, 0.5, 0.05, 0, 0, 0]
        else:
            p = [0, 0, 0.7, 0.1, 0.05, 0.05, 0.1]
        cache[c] = blend(blend(p, c[:3], 1.2), c, 2)
    return cache[c]


def go(x, y, fx, fy):
    return {"type": "move_and_rotate", "dx": x, "dy": y, "facing_dx": fx, "facing_dy": fy}


def value(g, w, want, pull):
    a, b, d, x, y, me, he, c = look(g)
    if a.hp <= 0:
        return -150 if b.hp <= 0 else -200
    if b.hp <= 0:
        return 200
    v = a.hp - w * b.hp + K * (b.cooldown - w * a.cooldown)
    if a.cooldown == CD:
        v += 2.2 if d > MR else 1.2  # a shot held is a shot lost
    p = habits(c)
    if d <= RR + V:  # next exchange: best of striking and slipping
        ms, hs = c[3] and a.uses > 0, c[1]
        shot = p[0] * (RD - K * CD) * 2 if hs and c[2] else 0
        mel = p[1] * MD if c[2] else 0
        taken = shot * (d <= RR) + mel * (d <= MR)

        def lands(r):
            return (d <= r) * (1 - p[2] - p[3]) + (d - V <= r) * p[2] + (d + V <= r) * p[3]

        best = -taken
        if me >= CC:
            best += w * max(MD * lands(MR), (RD - K * CD) * 2 * lands(RR) if ms else 0)
        if taken:
            far = hypot(min(S, max(0, a.x - V * x)) - b.x, min(S, max(0, a.y - V * y)) - b.y)
            if not (d < MR and he < 0.975):
                best = max(best, -shot * (far <= RR) - mel * (far <= MR))
            else:
                best = max(best, 0)
        v += 0.75 * best
        if d <= MR + V:
            v += 1.2 * ((he < CC) - (me < CC))
    v += 3 * (max(me, 0.8) - 0.3 * max(he, 0.8)) + 0.5 * me - pull * abs(d - want)
    edge = 3 * V
    for z in (a.x, a.y):
        z = edge - min(z, S - z)
        if z > 0:
            v -= (z / edge) ** 2 * 0.9
    return v - 0.006 * hypot(a.x - S / 2, a.y - S / 2)


def race(hp, cd, melee):  # ticks needed to take hp off by standing and trading
    if not melee:
        return cd + 1 + (-(-hp // RD) - 1) * (CD + 1)
    t = 0
    while hp > 0:
        t += 1
        if cd == 0:
            hp, cd = hp - RD, CD
        else:
            hp, cd = hp - MD, cd - 1
    return t


def decide(state, m):
    cd = max(0, m.get("cd", 0) - 1)
    lost = m.get("hp", state["own_hp"]) - state["own_hp"]
    if abs(lost - RD) < 1e-6:
        cd = CD
    g = botarena.from_state(state, opponent_cooldown=cd)
    a, b, d, x, y, me, he, c = look(g)
    k = -1
    if m:
        o, od, ox, oy, oc, oh, mine = m["was"]
        e = o.step(mine, {"type": "idle"}).b
        mx, my = b.x - e.x, b.y - e.y
        turned = hypot(b.facing_dx - e.facing_dx, b.facing_dy - e.facing_dy) > 1e-9
        if lost > 0:
            k = 0 if cd == CD else 1
        elif hypot(mx, my) > V / 8:
            r, t = -mx * ox - my * oy, mx * oy - my * ox
            k = (2 if r > 0 else 3) if abs(r) > 0.7 * abs(t) else 4 if t > 0 else 5
        elif turned or (d <= MR and he >= CC):
            k = 6
        else:
            k = 0 if oc[1] and (d > RR or he < CC) else 1
        for key in (oc[:3], oc, (oc, oh)):
            n = N[key] = [q * 0.88 for q in N.get(key, [0] * 7)]
            n[k] += 1
        cache.clear()
    hist = (k, m.get("act"))
    p = blend(habits(c), (c, hist), 1.2)
    theirs = [SHOT, HIT] + [
        go(i * V, j * V, -x, -y) for i, j in ((-x, -y), (x, y), (y, -x), (-y, x), (0, 0))
    ]
    top = [i for i in sorted(range(7), key=lambda i: -p[i])[:3] if p[i] > 0.04]
    total = sum(p[i] for i in top)
    brawl = race(a.hp, cd, 1) - race(b.hp, a.cooldown, 1)
    duel = race(a.hp, cd, 0) - race(b.hp, a.cooldown, 0)
    quiet = 0 if lost or b.hp != m.get("ohp") else m.get("quiet", 0) + 1
    w = 1.15 if brawl > 0 else 0.85
    want, pull = MR + V * 0.6, 0.05 if duel <= 0 else 0.015
    if d > RR - V and cd < 3 and (a.hp > b.hp or quiet < 2 * CD):
        want, pull = RR + V * 0.6, 0.03
    if a.hp <= b.hp and quiet > 2 * CD:
        want, pull = MR, 0.01 * quiet
    ex, ey = (p[4] - p[5]) * y * V, (p[5] - p[4]) * x * V
    ahead = max(B, d + V * (p[3] - p[2])) - d
    steps = [
        (V, 0),
        (-V, 0),
        (0, 0),
        (0.3 * V, 0.954 * V),
        (0.3 * V, -0.954 * V),
        (-0.7 * V, 0.71 * V),
        (-0.7 * V, -0.71 * V),
    ]
    for r in (MR + 0.05, MR - 0.3, RR + 0.05):
        if abs(d - r) < V:
            steps.append((d - r, 0))
    if d > MR + V:
        steps += [(0.7 * V, 0.71 * V), (0.7 * V, -0.71 * V)]
    opts = []
    if d <= MR + V:
        opts.append((HIT, "a"))
    if c[3] and a.uses and d <= RR + V:
        opts.append((SHOT, "a"))
    for f, s in steps:
        i, j = min(S, max(0, a.x + f * x - s * y)) - a.x, min(S, max(0, a.y + f * y + s * x)) - a.y
        opts.append(
            (
                go(i, j, x * (d + ahead) + ex - i, y * (d + ahead) + ey - j),
                "s" if s else "i" if f > 0 else "o",
            )
        )

    def score(o):
        v = sum(p[i] * value(g.step(o[0], theirs[i]), w, want, pull) for i in top) / total
        return v + random.random() * (0.03 if brawl > 0 else 0.25)

    act, tag = max(opts, key=score)
    return act, {
        "cd": cd,
        "hp": a.hp,
        "ohp": b.hp,
        "quiet": quiet,
        "act": tag,
        "was": (g, d, x, y, c, hist, act),
    }
