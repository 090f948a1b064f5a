"""Learns the opponent's action per situation, then plays the best response."""
import math
import cmath
import random
import botarena

R = botarena.rules
S, V, SEP, MR, RR = R.arena_size, R.move_speed, 2 * R.bot_radius, R.melee_range, R.ranged_range
MD, RD, CD, COS = R.melee_damage, R.ranged_damage, R.ranged_cooldown, R.cone_cos
CONE, TURN = math.acos(COS), math.radians(R.turn_rate_degrees)
DIRS = [cmath.rect(V, i * math.pi / 4) for i in range(8)]
MOVE, MELEE, SHOT = 0, 1, 2


def unit(z):
    return z / abs(z) if abs(z) > 1e-9 else 1 + 0j


def clip(z):
    x, y = z.real, z.imag
    return z if 0 <= x <= S and 0 <= y <= S else complex(min(S, max(0, x)), min(S, max(0, y)))


def act(p, f, step, look):  # (kind, position, facing) after a move
    return MOVE, clip(p + step), f * cmath.rect(1, max(-TURN, min(TURN, cmath.phase(look / f))))


def step(a, b, ca, cb):
    (ka, p, f), (kb, q, g) = a, b
    d = abs(q - p)
    u = unit(q - p)
    if d < SEP:
        p -= u * (SEP - d) / 2
        q += u * (SEP - d) / 2
        d = SEP
        z = clip(p) - p + clip(q) - q
        p += z
        q += z
    x = y = 0
    if ka and (u / f).real >= COS:
        x = MD * (d <= MR) if ka == MELEE else RD * (d <= RR and not ca)
    if kb and (-u / g).real >= COS:
        y = MD * (d <= MR) if kb == MELEE else RD * (d <= RR and not cb)
    return (
        p,
        q,
        x,
        y,
        CD if x and ka == SHOT else max(0, ca - 1),
        CD if y and kb == SHOT else max(0, cb - 1),
        d,
        u,
    )


def threat(d, off, cd):  # worth of the attack available next tick
    w = math.asin(min(1, V / d))
    k = 1 if off + w < CONE else 0.62 if off < CONE else 0.12 if off - w < CONE else 0
    t = MD * k * (1 if d <= MR - V + 0.01 else 0.85 if d <= MR else 0.25 if d <= MR + V else 0)
    if cd < 2 and d <= RR + V:
        r = 1 if d <= RR - V else 0.6 if d <= RR else 0.2
        t += (RD * 0.3 * k * r * (0.5 if d <= MR else 1)) * (0.5 if cd else 1)
    return t - (MD * (0.6 if d <= MR + V else 0.15) if off > TURN + CONE * 0.5 else 0)


def kill(hp, cd, near):  # ticks needed to finish hp in a standing trade
    n = 0
    while hp > 0 and n < 40:
        n += 1
        if cd <= 0:
            hp -= RD
            cd = CD
        else:
            hp -= MD * near
            cd -= 1
    return n


def wall(p):
    return max(0, 3 * V - min(p.real, S - p.real)) + max(0, 3 * V - min(p.imag, S - p.imag))


def value(a, b, ca, cb, ha, hb, urge):
    p, q, x, y, ca, cb, d, u = step(a, b, ca, cb)
    ha -= y
    hb -= x
    if ha <= 0 or hb <= 0:
        return 60 if ha > 0 else -60 if hb > 0 else -40
    oa, ob = abs(cmath.phase(u / a[2])), abs(cmath.phase(-u / b[2]))
    v = x - y + (RD - MD) * 0.85 / (CD + 1) * (min(cb, CD) - min(ca, CD)) - 0.3 * oa + 0.15 * ob
    v += (
        0.9 * (threat(d, oa, ca) - threat(d, ob, cb))
        + 0.03 * (wall(q) - wall(p))
        - urge * max(0, d - MR)
    )
    if min(ha, hb) <= 3 * RD and d <= RR:
        near = d <= MR
        n = kill(ha, cb, near) + (ob > CONE) - kill(hb, ca, near) - (oa > CONE)
        v += MD * (1 if n > 0 else -1 if n < 0 else -0.7)
    return v


def decide(s, m):
    p, q = (complex(s[k]["x"], s[k]["y"]) for k in ("own_position", "opponent_position"))
    f, g = (complex(s[k]["dx"], s[k]["dy"]) for k in ("own_facing", "opponent_facing"))
    ha, hb, t = s["own_hp"], s["opponent_hp"], s["tick"]
    ca = s["ranged_cooldown_remaining"] if s["ranged_uses_remaining"] else R.max_ticks
    if not m:
        m = dict(n={}, cb=0, last=-1, last2=-1, mine=-1, aim=[0, 0.1, 0], p=p, prev=None, quiet=0)
    if m["prev"]:  # explain what we saw, and count it in each context
        a, opts, keys, pr, oca, oha, ohb, oq, og, looks = m["prev"]
        err = []
        for b in opts:
            r = step(a, b, oca, m["cb"])
            err.append(
                abs(r[1] - q)
                + 3 * abs(r[3] - (oha - ha))
                + (9 * (abs(b[2] - g) > 1e-6) if b[0] else 0.2 * abs(b[2] - g))
            )
        lo = min(err)
        w = [pr[i] + 0.02 if e < lo + 0.02 else 0 for i, e in enumerate(err)]
        z = sum(w)
        for k in keys:
            m["n"][k] = [c * 0.85 + x / z for c, x in zip(m["n"].get(k, [0] * len(w)), w)]
        m["last2"], m["last"] = m["last"], w.index(max(w))
        if abs(g - og) > 1e-6:
            m["aim"] = [
                0.8 * c - abs(unit(l) - g)
                for c, l in zip(m["aim"], (looks[0] - oq, looks[0] - q, looks[1] - q))
            ]
        m["cb"] = CD if abs(oha - ha - RD) < 1e-6 else max(0, m["cb"] - 1)
        m["quiet"] = m["quiet"] + 1 if (oha, ohb) == (ha, hb) else 0
    cb, d, u = m["cb"], abs(q - p), unit(q - p)
    lead = clip(2 * p - m["p"])
    style = m["aim"].index(max(m["aim"]))
    opts = [(MELEE, q, g), (SHOT, q, g)]
    for z in [0] + [-u * x for x in DIRS]:
        opts.append(act(q, g, z, (p - q, p - clip(q + z), lead - clip(q + z))[style]))
    off = abs(cmath.phase(-u / g))
    aimed = off <= CONE
    band = sum(d > x for x in (MR - V + 0.5, MR, MR + V, MR + 2 * V, RR - V, RR, RR + V))
    pr = [
        0.01,
        0.01 if not cb else 0,
        0.04,
        0.3 if d > MR else 0.06,
        0.03,
        0.04,
        0.02,
        0.07,
        0.02,
        0.04,
        0.03,
    ]
    if aimed and not cb and d <= RR + V:
        pr[1] = 2 if d <= RR else 0.3
    elif aimed and d <= MR + V:
        pr[0] = 2 if d <= MR else 0.4
    elif not aimed:
        pr[2] = 0.3
    z = sum(pr)
    pr = [x / z for x in pr]
    k = (aimed, not cb, (d > MR) + (d > RR))
    k2 = k + (band,)
    k3 = k2 + (not ca, abs(cmath.phase(u / f)) <= CONE, aimed and off + V / max(d, 1) > CONE)
    keys = [k, k2, k3, k3 + (m["last"],), k3 + (m["last"], m["mine"], m["last2"])]
    for k in keys:
        c = m["n"].get(k)
        if c:
            z = sum(c) + 1.3
            pr = [(x + 1.3 * y) / z for x, y in zip(c, pr)]
    top = sorted(range(len(pr)), key=lambda i: -pr[i])[:5]
    top = [i for i in top if pr[i] > 0.025]
    mean = sum(opts[i][1] * pr[i] for i in top) / sum(pr[i] for i in top)
    cands = [((MELEE, p, f), 0, 0)] + ([((SHOT, p, f), 0, 0)] if not ca else [])
    steps = [0] + [u * x for x in DIRS]
    if d < MR + V:
        steps += [u * cmath.rect(V, x * math.acos(min(1, V / max(d, 1)))) for x in (1, -1)]
    for edge in (MR + 0.3, MR + V + 0.3, RR + 0.3):
        if abs(d - edge) < V:
            steps.append(u * (d - edge))
    best = opts[top[0]][1]
    for z in steps:
        for tgt in [mean, best] if d < MR + 2 * V and abs(mean - best) > 0.5 else [mean]:
            look = tgt - clip(p + z)
            cands.append((act(p, f, z, look), z, look))
    urge = (
        0.01
        if ha > hb
        else 0.02 + min(0.5, 0.015 * max(0, m["quiet"] - CD)) + 0.15 * (t > R.max_ticks * 0.7)
    )
    if ha > hb and d <= RR:
        urge = 0
    noise = 0.08 + (min(3, 0.1 * max(0, m["quiet"] - 2 * CD)) if ha <= hb else 0)
    scores = [
        sum(pr[i] * value(c[0], opts[i], ca, cb, ha, hb, urge) for i in top)
        + random.random() * noise
        for c in cands
    ]
    j = scores.index(max(scores))
    a, z, look = cands[j]
    m["prev"] = (a, opts, keys, pr, ca, ha, hb, q, g, (p, lead))
    m["p"] = p
    m["mine"] = a[0] or 3 + round((z / u).real / V) + 1
    if a[0]:
        return {"type": "attack_melee" if a[0] == MELEE else "attack_ranged"}, m
    return {
        "type": "move_and_rotate",
        "dx": z.real,
        "dy": z.imag,
        "facing_dx": look.real,
        "facing_dy": look.imag,
    }, m
