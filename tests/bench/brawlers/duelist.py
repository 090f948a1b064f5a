"""Positional duelist: hold the centre, predict the reply, count the HP race."""
import random
from math import hypot, atan2, cos, sin, radians, pi, ceil
from functools import lru_cache
from botarena import rules as R

S, V, SEP = R.arena_size, R.move_speed, 2 * R.bot_radius
MR, MD, RR, RD, CD = (
    R.melee_range,
    R.melee_damage,
    R.ranged_range,
    R.ranged_damage,
    R.ranged_cooldown,
)
TURN, CONE, C = radians(R.turn_rate_degrees), radians(R.cone_degrees), S / 2
MOVE, MELEE, SHOT = 0, 1, 2


def wrap(a):
    return (a + pi) % (2 * pi) - pi


def clip(x):
    return 0 if x < 0 else S if x > S else x


@lru_cache(None)
def ttk(hp, cd, wait):
    """Ticks to deal hp damage if melee starts after `wait` ticks."""
    t = 0
    while hp > 0 and t < R.max_ticks:
        if cd <= 0:
            hp -= RD
            cd = CD + 1
        elif t >= wait:
            hp -= MD
        cd -= 1
        t += 1
    return t


def step(x, y, f, a, n, tx, ty):
    x, y = clip(x + n * cos(a)), clip(y + n * sin(a))
    return MOVE, x, y, f + max(-TURN, min(TURN, wrap(atan2(ty - y, tx - x) - f))), a, n


def play(a, b, h, H, c, K):
    x, y, X, Y = a[1], a[2], b[1], b[2]
    d, t = hypot(X - x, Y - y), atan2(Y - y, X - x)
    if d < SEP:
        p, q, d = (SEP - d) / 2 * cos(t), (SEP - d) / 2 * sin(t), SEP
        x -= p
        y -= q
        X += p
        Y += q
    e, E = abs((a[3] - t + pi) % (2 * pi) - pi), abs((b[3] - t) % (2 * pi) - pi)
    if a[0] and e <= CONE:
        if a[0] == MELEE:
            H -= MD * (d <= MR)
        elif d <= RR and not c:
            H -= RD
            c = CD + 1
    if b[0] and E <= CONE:
        if b[0] == MELEE:
            h -= MD * (d <= MR)
        elif d <= RR and not K:
            h -= RD
            K = CD + 1
    return x, y, X, Y, d, e, E, h, H, c and c - 1, K and K - 1


def value(s, want, pull):
    x, y, X, Y, d, e, E, h, H, c, K = s
    if H <= 0:
        return 80 if h > 0 else -45
    if h <= 0:
        return -65
    v = h - H + (K - c) * RD / (CD + 1) * (0.42 if d <= MR else 0.62)
    wait = max(0, ceil((d - MR) / V))
    race = ttk(h, K, wait * 2) + (E > CONE) - ttk(H, c, wait * 2) - (e > CONE)
    stake = 0.6 + 10 * (1 - min(h, H) / R.starting_hp) ** 3
    v += stake * (1 if race > 0 else -1 if race < 0 else -0.5) * (1 if d <= MR else 0.5)
    slack = CONE - V / d
    w = MD * (0.8 if d <= MR else 0.3 if d <= MR + V else 0.08)
    v -= (w + (1.2 if c < 2 and d < RR + V else 0)) * (
        1 if e > CONE else 0.3 if e > slack else 0
    ) + 0.5 * e
    v += (w + (1.2 if K < 2 and d < RR + V else 0)) * (1 if E > CONE else 0.2 if E > slack else 0)
    return v + 0.04 * (hypot(X - C, Y - C) - hypot(x - C, y - C)) - pull * abs(d - want)


def decide(st, m):
    p, P, f, F = (
        st["own_position"],
        st["opponent_position"],
        st["own_facing"],
        st["opponent_facing"],
    )
    x, y, X, Y = p["x"], p["y"], P["x"], P["y"]
    f, F = atan2(f["dy"], f["dx"]), atan2(F["dy"], F["dx"])
    h, H = st["own_hp"], st["opponent_hp"]
    c = st["ranged_cooldown_remaining"] if st["ranged_uses_remaining"] else CD
    if not m:
        m = dict(K=0, h=h, H=H, n={}, last=0, mine=0, quiet=0, seen=None)
    K = m["K"] = CD if m["h"] - h in (RD, RD * R.defend_multiplier) else max(0, m["K"] - 1)
    m["quiet"] = m["quiet"] + 1 if (h, H) == (m["h"], m["H"]) else 0
    if m["seen"]:  # credit whichever of their options best explains this tick
        keys, outs, old = m["seen"]
        err = [
            hypot(s[2] - X, s[3] - Y)
            + abs(s[7] - h)
            + (i > 1 and not m["h"] > h and abs(wrap(F - old)) < 1e-6) * 0.1
            + (i < 2 and abs(wrap(F - old)) > 1e-6) * 2
            for i, s in enumerate(outs)
        ]
        best = min(err)
        fit = [i for i, e in enumerate(err) if e < best + 1e-6]
        m["last"] = fit[0]
        for k in keys:
            n = m["n"].setdefault(k, [0] * 9)
            for i in range(9):
                n[i] = n[i] * 0.85 + (i in fit) / len(fit)
    d, t = hypot(X - x, Y - y), atan2(Y - y, X - x)
    E = abs(wrap(F - t - pi))
    theirs = [(MELEE if K else SHOT, X, Y, F), (MELEE, X, Y, F), step(X, Y, F, 0, 0, x, y)]
    theirs += [
        step(X, Y, F, t + pi + a, V, x, y) for a in (0, pi, pi / 2, -pi / 2, pi / 4, -pi / 4)
    ]
    zone = sum(d > z for z in (SEP + 0.01, MR, MR + V, MR + 2 * V, RR - V, RR, RR + V))
    k = (zone, K == 0, E > CONE)
    keys = k, k + (c == 0, m["last"]), k + (c == 0, m["last"], m["mine"], h > H)
    if E > CONE:
        pr = [0.04, 0.02, 0.3, 0.2, 0.2, 0.07, 0.07, 0.05, 0.05]
    elif d <= MR or not K and d <= RR:
        pr = [0.8, 0.04, 0.01, 0.03, 0.08, 0.01, 0.01, 0.01, 0.01]
    else:
        pr = [0.3, 0.03, 0.05, 0.4, 0.08, 0.04, 0.04, 0.03, 0.03]
    for k in keys:
        n = m["n"].get(k)
        if n:
            z = sum(n) + 1.2
            pr = [(a + 1.2 * b) / z for a, b in zip(n, pr)]
    live = [(q, b) for q, b in zip(pr, theirs) if q > 0.02]
    tx, ty = sum(q * b[1] for q, b in zip(pr, theirs)), sum(q * b[2] for q, b in zip(pr, theirs))
    # Ahead: keep the centre and make them come. Otherwise close in and pin them.
    lead = h - H + (K - c) * RD / (CD + 1)
    want, pull = MR + V * 0.6, 0.03 if lead > 1 else 0.08
    if h <= H and m["quiet"] > 2 * CD:
        want, pull = SEP, min(3, 0.08 + 0.02 * (m["quiet"] - 2 * CD))
    elif lead <= 1 and min(h, H) < R.starting_hp * 0.6:
        pull = 0.15
    mine = [(MELEE, x, y, f)] + [(SHOT, x, y, f)] * (not c) + [step(x, y, f, 0, 0, tx, ty)]
    mine += [step(x, y, f, t + i * pi / 4, V, tx, ty) for i in range(8)]
    mine += [step(x, y, f, t + s * pi * 0.4, V, tx, ty) for s in (1, -1)]
    mine.append(step(x, y, f, atan2(C - y, C - x), min(V, hypot(C - x, C - y)), tx, ty))
    for r in (MR + V * 0.9, MR + 0.05, RR + 0.05):
        if abs(d - r) < V:
            mine.append(step(x, y, f, t, d - r, tx, ty))

    def score(a):
        v = sum(q * value(play(a, b, h, H, c, K), want, pull) for q, b in live)
        return v + random.random() * 0.06 + (0.1 if a[0] == SHOT and d <= RR + V else 0)

    a = max(mine, key=score)
    m.update(h=h, H=H, mine=a[0], seen=(keys, [play(a, b, h, H, c, K) for b in theirs], F))
    if a[0]:
        return {"type": "attack_melee" if a[0] == MELEE else "attack_ranged"}, m
    return {
        "type": "move_and_rotate",
        "dx": a[5] * cos(a[4]),
        "dy": a[5] * sin(a[4]),
        "facing_dx": cos(a[3]),
        "facing_dy": sin(a[3]),
    }, m
