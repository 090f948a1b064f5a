"""Circle-strafer: one-ply matrix game that prizes the flank, plus an opponent model."""
import random
from math import hypot, atan2, cos, sin, acos, asin, radians, pi
from operator import mul
from botarena import rules as R

S, V, GAP = R.arena_size, R.move_speed, 2 * R.bot_radius
MR, MD, RR, RD, CD = (
    R.melee_range,
    R.melee_damage,
    R.ranged_range,
    R.ranged_damage,
    R.ranged_cooldown,
)
CONE, TURN, TAU = acos(R.cone_cos), radians(R.turn_rate_degrees), 2 * pi
TICK = 0.7 * RD / (CD + 1)  # worth of one tick of cooldown


def wrap(a):
    return (a + pi) % TAU - pi


def clip(v):
    return 0.0 if v < 0 else S if v > S else v


def options(x, y, f, ox, oy, ready, side, aim=None):
    """Each is (x, y, facing, kind): 0 move, 1 melee, 2 shot."""
    d, b = max(hypot(ox - x, oy - y), V), atan2(oy - y, ox - x)
    t = acos(V / d)  # the step that circles fastest
    steps = [(0, 0), (0, V), (pi, V), (t, V), (-t, V), (2.1, V), (-2.1, V)]
    if aim:
        steps += [(0.7, V), (-0.7, V), (1.6, V), (-1.6, V), (pi, V / 2)]
    out = [(x, y, f, 1), (x, y, f, 2 if ready else 1)]
    tx, ty = aim or (ox, oy)
    for a, r in steps:
        nx, ny = clip(x + r * cos(b + a * side)), clip(y + r * sin(b + a * side))
        out.append((nx, ny, f + max(-TURN, min(TURN, wrap(atan2(ty - ny, tx - nx) - f))), 0))
    return out


def threat(err, d, swing, cd):
    """Worth of my aim for the next tick; less when a step can leave the cone or range."""
    if err > CONE:
        return -0.3 * MD * (err > TURN) - 0.1 * err
    v = 0.0
    sure = err + swing <= CONE
    if d <= MR:
        v = MD * ((0.8 if sure else 0.55) if d + V <= MR + 1e-6 else (0.6 if sure else 0.45))
    if cd == 0 and d <= RR:
        v += (0.3 if sure else 0.18) * RD * (1 if d + V <= RR else 0.6)
    return v - 0.1 * err


def value(a, b, h, oh, cd, ocd, last):
    x, y, f, k = a
    u, w, g, j = b
    d = hypot(u - x, w - y)
    t = atan2(w - y, u - x)
    if d < GAP:
        px, py = cos(t) * (GAP - d) / 2, sin(t) * (GAP - d) / 2
        x, y, u, w, d = x - px, y - py, u + px, w + py, GAP
    e, oe = abs((t - f + pi) % TAU - pi), abs((t - g) % TAU - pi)
    lead = h - oh
    if cd:
        cd -= 1
    if ocd:
        ocd -= 1
    if k and e <= CONE:
        if k == 2:
            if d <= RR:
                oh -= RD
                cd = CD
        elif d <= MR:
            oh -= MD
    if j and oe <= CONE:
        if j == 2:
            if d <= RR:
                h -= RD
                ocd = CD
        elif d <= MR:
            h -= MD
    if h <= 0:
        return -lead - (18 if oh <= 0 else 25)
    if oh <= 0:
        return 25 - lead + MD
    if last:
        return 25 * ((h > oh) - (h < oh))
    swing = asin(min(1, V / d))
    v = h - oh - lead + TICK * (ocd - cd) + threat(e, d, swing, cd) - threat(oe, d, swing, ocd)
    if d <= MR and e <= CONE and oe <= CONE:  # who wins a plain trade from here?
        mine = -(((RD - MD) * (cd * MD < oh) - oh) // MD)
        theirs = -(((RD - MD) * (ocd * MD < h) - h) // MD)
        if mine < theirs:
            v += 0.3 + 3 / max(theirs, 1)
        else:
            v -= 5 / max(theirs, 1)
    return (
        v
        - 0.02 * d * (1 if lead <= 0 else 0.3)
        - 0.015 * (hypot(x - S / 2, y - S / 2) - hypot(u - S / 2, w - S / 2))
    )


def decide(s, m):
    x, y = s["own_position"]["x"], s["own_position"]["y"]
    u, w = s["opponent_position"]["x"], s["opponent_position"]["y"]
    f = atan2(s["own_facing"]["dy"], s["own_facing"]["dx"])
    g = atan2(s["opponent_facing"]["dy"], s["opponent_facing"]["dx"])
    h, oh, cd = s["own_hp"], s["opponent_hp"], s["ranged_cooldown_remaining"]
    if not s["ranged_uses_remaining"]:
        cd = CD
    if not m:
        m = {"n": {}, "ocd": 0, "last": -1, "trust": 0.5, "calm": 0}
    if "old" in m:  # learn from what they just did
        ph, poh, me, opts, keys, p = m["old"]
        shot = abs(ph - h - RD) < 1e-6
        m["calm"] = m["calm"] + 1 if (ph, poh) == (h, oh) else 0

        def miss(o):
            a, b = o[0], o[1]
            d = hypot(a - me[0], b - me[1])
            if 0 < d < GAP:
                a, b = a + (a - me[0]) * (GAP - d) / 2 / d, b + (b - me[1]) * (GAP - d) / 2 / d
            return hypot(a - u, b - w) + 2 * abs(wrap(o[2] - g))

        if h < ph:
            i = int(shot)
        else:
            errs = [miss(o) for o in opts]
            i = errs.index(min(errs))
            if i == 0:
                i = int(opts[1][3] == 2)
            if (
                i
                and i < 2
                and hypot(u - x, w - y) <= RR
                and abs(wrap(atan2(y - w, x - u) - g)) <= CONE
            ):
                i = 0 if hypot(u - x, w - y) > MR else 2
        for k in keys:
            c = [v * 0.9 for v in m["n"].get(k, [0] * len(opts))]
            c[i] += 1
            m["n"][k] = c
        m["trust"] += 0.08 * (p[i] - m["trust"])
        m["ocd"], m["last"] = CD if shot else max(0, m["ocd"] - 1), i
    ocd, d, t = m["ocd"], hypot(u - x, w - y), atan2(w - y, u - x)
    e, oe = wrap(t - f), wrap(t + pi - g)
    side = 1 if oe >= 0 else -1
    swing = asin(V / max(d, V))

    def grade(a):
        return (abs(a) > CONE) + (abs(a) + swing > CONE)

    band = sum(d > r for r in (GAP + 0.01, MR, MR + V, RR - V, RR, RR + V))
    theirs = options(u, w, g, x, y, ocd == 0, side)
    k0 = (abs(oe) > CONE, d > MR, d > RR, ocd == 0)
    k1 = (k0, band, grade(oe), grade(e), cd == 0)
    keys = (k0, k1, (k1, m["last"], e * side > 0, h > oh))
    p = [0.1, 0, 0.1, 0.3, 0.1, 0.1, 0.1, 0.1, 0.1]
    if abs(oe) <= CONE and d <= (MR if ocd else RR):
        p = [0.25 * v for v in p]
        p[int(ocd == 0)] += 0.75
    for k in keys:
        c = m["n"].get(k)
        if c:
            p = [(a + b) / (1 + sum(c)) for a, b in zip(p, c)]
    aim = (sum(q * o[0] for q, o in zip(p, theirs)), sum(q * o[1] for q, o in zip(p, theirs)))
    mine = options(x, y, f, u, w, cd == 0, side, aim)
    if cd:
        del mine[1]
    if d > MR + V:
        del mine[0]
    last = s["tick"] >= R.max_ticks - 1
    M = [[value(a, b, h, oh, cd, ocd, last) for b in theirs] for a in mine]
    # a few rounds of fictitious play: how a sharp opponent would answer
    trust = min(0.95, 0.35 + 0.7 * m["trust"])
    base = [sum(map(mul, row, p)) for row in M]
    if h <= oh and m["calm"] > CD + 2:  # no stalemates
        base = [v - 0.01 * m["calm"] * (hypot(a[0] - u, a[1] - w) - d) for v, a in zip(base, mine)]
    score, col, picks = base[:], [0.0] * len(theirs), []
    for _ in range(14):
        i = score.index(max(score))
        picks.append(i)
        col = [a + b for a, b in zip(col, M[i])]
        j = col.index(min(col))
        score = [v + trust * b + (1 - trust) * row[j] for v, b, row in zip(score, base, M)]
    a = mine[random.choice(picks[4:])]
    m["old"] = (h, oh, a, theirs, keys, p)
    if a[3]:
        return {"type": "attack_ranged" if a[3] == 2 else "attack_melee"}, m
    return {
        "type": "move_and_rotate",
        "dx": a[0] - x,
        "dy": a[1] - y,
        "facing_dx": cos(a[2]),
        "facing_dy": sin(a[2]),
    }, m
