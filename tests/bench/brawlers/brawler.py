"""Brawler: learns the opponent's habits, closes in, and searches two ticks for winning trades."""
import math
import cmath
import random
from botarena import rules as R

S, V, GAP, COS = R.arena_size, R.move_speed, 2 * R.bot_radius, R.cone_cos
MR, MD, RR, RD, CD = (
    R.melee_range,
    R.melee_damage,
    R.ranged_range,
    R.ranged_damage,
    R.ranged_cooldown,
)
TURN, CONE = math.radians(R.turn_rate_degrees), math.radians(R.cone_degrees)
TC, TZ = math.cos(TURN), cmath.rect(1, TURN)
SIDE = cmath.rect(1, math.acos(min(1, V / GAP)))  # the step that swings widest round a bot
DIRS = [0, 0, V, -V, V * SIDE, V / SIDE, V * (-0.6 + 0.8j), V * (-0.6 - 0.8j), 0]
MELEE, SHOT = (1, 0, 0), (2, 0, 0)  # action: (kind, step, facing); bot: (pos, facing, hp, cooldown)
seen, cache = {}, {}


def unit(z):
    return z / abs(z) if abs(z) > 1e-9 else 1 + 0j


def clamp(p):
    if 0 <= p.real <= S and 0 <= p.imag <= S:
        return p
    return complex(min(S, max(0, p.real)), min(S, max(0, p.imag)))


def turn(f, t):
    r = t / f
    return t if r.real >= TC else f * TZ if r.imag >= 0 else f / TZ


def step(a, b, x, y):
    p, f, h, c = a
    q, g, k, e = b
    if not x[0]:
        p = clamp(p + x[1])
        f = turn(f, x[2])
    if not y[0]:
        q = clamp(q + y[1])
        g = turn(g, y[2])
    d = abs(q - p)
    u = (q - p) / d if d else 1
    if d < GAP:
        w = u * (GAP - d) / 2
        p -= w
        q += w
        d = GAP
        w = clamp(p) - p + clamp(q) - q
        p += w
        q += w
    if x[0] and (u / f).real >= COS:
        if x[0] == 1:
            k -= MD * (d <= MR)
        elif c <= 0 and d <= RR:
            k -= RD
            c = CD + 1
    if y[0] and (-u / g).real >= COS:
        if y[0] == 1:
            h -= MD * (d <= MR)
        elif e <= 0 and d <= RR:
            h -= RD
            e = CD + 1
    return (p, f, h, c - (c > 0)), (q, g, k, e - (e > 0))


def act(i, u):
    return (
        MELEE if i == 0 else SHOT if i == 1 else (0, DIRS[i] * u, unit(u * GAP * 2 - DIRS[i] * u))
    )


def context(a, b):
    z = a[0] - b[0]
    d = abs(z)
    band = (
        (d > GAP + 0.01)
        + (d > MR)
        + (d > MR + V)
        + (d > MR + 2 * V)
        + (d > RR - V)
        + (d > RR)
        + (d > RR + V)
    )
    off = cmath.phase(-unit(z) / a[1])  # which way it could dodge my aim
    gap = (
        0
        if band > 2 or abs(off) < CONE - math.asin(min(1, V / max(d, 1)))
        else 1
        if off > 0
        else -1
    )
    return band, b[3] <= 0, (unit(z) / b[1]).real >= COS, (a[3] <= 0, gap)


def predict(a, b, last, n):
    key = context(a, b) + (last,)
    if (key, n) not in cache:
        band, ready, aimed = key[:3]
        if not aimed:
            w = {8: 0.4, 2: 0.6}
        elif ready and band < 6:
            w = {1: 0.95, 2: 0.05}
        elif band < 2:
            w = {0: 0.9, 3: 0.1}
        elif band == 2:
            w = {0: 0.5, 2: 0.5}
        elif band == 6:
            w = {1: 0.4, 2: 0.6}
        else:
            w = {2: 0.7, 8: 0.3}
        for k, m in ((key[:3], 0.4), (key[:4], 1), (key, 2)):
            for i, c in seen.get(k, {}).items():
                w[i] = w.get(i, 0) + c * m
        top = sorted(w.items(), key=lambda t: -t[1])[:n]
        top = [t for t in top if t[1] > 0.04 * top[0][1]]
        total = sum(c for _, c in top)
        cache[key, n] = [(i, c / total) for i, c in top]
    return cache[key, n]


def ttk(hp, cd):
    n = math.ceil(hp / MD)
    return (
        max(
            cd + 1,
            math.ceil((hp - (RD - MD) * (1 + (n - cd - 1) // (CD + 2 or 1) * (n > cd + 1))) / MD),
        )
        if n > cd
        else n
    )


def value(a, b, pull):
    p, f, h, c = a
    q, g, k, e = b
    if h <= 0 or k <= 0:
        return 60 + h if h > 0 else -45 - k if k > 0 else -35
    d = abs(q - p)
    u = (q - p) / d
    v = h - k + (min(e, CD) - min(c, CD)) * (RD - MD) * 0.7 / (CD + 1)
    mine, theirs = abs(cmath.phase(u / f)), abs(cmath.phase(-u / g))
    safe = CONE - V / d
    v += (
        MD
        * (1 if d <= MR else 0.4)
        * (
            (1 if theirs > CONE else 0.3 * (theirs > safe))
            - (1 if mine > CONE else 0.4 * (mine > safe))
        )
    )
    if d <= RR:
        v += RD * 0.08 * ((c <= 0) - (e <= 0))
    if d <= MR:
        t = ttk(h, e) - ttk(k, c)
        v += MD * (0.5 if t > 0 else -0.3 if t == 0 else -0.4)
    mid = complex(S, S) / 2
    return v - pull * max(0, d - MR + V / 2) + 0.025 * (abs(q - mid) - abs(p - mid))


def decide(s, m):
    cache.clear()
    p, q = (complex(s[k]["x"], s[k]["y"]) for k in ("own_position", "opponent_position"))
    f, g = (complex(s[k]["dx"], s[k]["dy"]) for k in ("own_facing", "opponent_facing"))
    h, k, t = s["own_hp"], s["opponent_hp"], s["tick"]
    a = (p, f, h, s["ranged_cooldown_remaining"] if s["ranged_uses_remaining"] else R.max_ticks)
    e = last = 0
    if m:
        oa, ob, x, prev = m["was"]
        e = max(0, ob[3] - 1)
        hurt = oa[2] - h
        if hurt > 0:
            last = int(abs(hurt - RD) < 1e-6)
            e = CD if last else e
            if not last and ob[3] <= 0 and RD == MD:
                last = 1
        else:
            u = unit(oa[0] - ob[0])
            last = min(
                (8, 2, 3, 4, 5, 6, 7),
                key=lambda i: round(abs(step(oa, ob, x, act(i, u))[1][0] - q), 6),
            )
            if last == 8 and abs(g - ob[1]) < 1e-9:
                last = int(ob[3] <= 0 and abs(oa[0] - ob[0]) > MR)
        key = context(oa, ob) + (prev,)
        for c in (key[:3], key[:4], key):
            w = seen[c] = {i: n * 0.8 for i, n in seen.get(c, {}).items()}
            w[last] = w.get(last, 0) + 1
        if hurt or k < ob[2]:
            m["hit"] = t
    b = (q, g, k, e)
    d = abs(q - p)
    u = unit(q - p)
    pull = (
        0.1
        if h > k
        else 0.12 + 0.03 * max(0, t - m.get("hit", 0) - 3 * CD) + 0.3 * (t > 0.7 * R.max_ticks)
    )
    if h <= k and d < RR and min(h, k) < R.starting_hp * 0.7:
        pull += 0.15
    guess = [(i, w, act(i, -u)) for i, w in predict(a, b, last, 3)]
    aim = clamp(q + sum(w * y[1] for _, w, y in guess) * 0.6)
    steps = [z * u for z in DIRS[2:]]
    for r in (MR - 0.01, MR + 0.01, MR + V + 0.01, RR + 0.01, RR + V + 0.01):
        if abs(d - r) < V:
            steps.append((d - r) * u)
    options = [SHOT] * (a[3] <= 0 and d <= RR + V) + [MELEE] * (d <= MR + V)
    options += [(0, z, unit(aim - clamp(p + z))) for z in steps]
    ranked = []
    for x in options:
        outs = [(i, w) + step(a, b, x, y) for i, w, y in guess]
        ranked.append((sum(w * value(c, o, pull) for _, w, c, o in outs), x, outs))
    ranked.sort(key=lambda r: -r[0])
    best = -1e9
    for first, x, outs in ranked[:7]:
        total = 0.5 * first + random.random() * 0.03
        for i, w, c, o in outs:
            if c[2] <= 0 or o[2] <= 0 or w < 0.08:
                total += w * value(c, o, pull)
                continue
            z = o[0] - c[0]
            n = unit(z)
            ys = [(v, act(j, -n)) for j, v in predict(c, o, i, 2)]
            js = (1,) if c[3] <= 0 and abs(z) <= RR + V else (0,) if abs(z) <= MR + V else ()
            total += w * max(
                sum(v * value(*step(c, o, z, y), pull) for v, y in ys)
                for z in [act(j, n) for j in js + (2, 3)]
            )
        if total > best:
            best, pick = total, x
    m["was"] = a, b, pick, last
    if pick[0]:
        return {"type": "attack_melee" if pick[0] == 1 else "attack_ranged"}, m
    _, z, f = pick
    return {
        "type": "move_and_rotate",
        "dx": z.real,
        "dy": z.imag,
        "facing_dx": f.real,
        "facing_dy": f.imag,
    }, m
