"""Gambler: plays each tick as a matrix game, bent toward the opponent's habits."""
import random
from cmath import phase, rect
from math import asin, ceil, exp, pi, radians
from operator import add, mul
from botarena import rules as R

S, V, GAP = R.arena_size, R.move_speed, 2 * R.bot_radius
MR, MD, RR, RD, CD = (
    R.melee_range,
    R.melee_damage,
    R.ranged_range,
    R.ranged_damage,
    R.ranged_cooldown,
)
CONE, TURN = radians(R.cone_degrees), radians(R.turn_rate_degrees)
DIRS = [rect(1, k * pi / 4) for k in range(8)]
MID, WAIT, KO = complex(S / 2, S / 2), 0.3 * RD / (CD + 1), 6 * RD


def clamp(p):
    if 0 <= p.real <= S and 0 <= p.imag <= S:
        return p
    return complex(min(S, max(0, p.real)), min(S, max(0, p.imag)))


def option(p, f, step, target):
    """(position, conjugate facing, attack, wall cost) after a step."""
    n = clamp(p + step)
    f *= rect(1, max(-TURN, min(TURN, phase((target - n) / f))))
    return n, f.conjugate(), 0, MD * 1.2 * (abs(n - MID) / S) ** 2


def threat(d, err, swing, ready, room):
    """Worth of next tick's attack: full only if it cannot be dodged."""
    if err > CONE + swing:
        return -0.2 * MD if d < MR + V else -0.2 * RD * ready
    aim = 1 if err + swing <= CONE else 0.55 if err <= CONE else 0.1
    v = 0
    if d <= MR + V:
        v = MD * (0.12 if d > MR else 0.55 if room and d + V > MR + 1e-9 else 1)
    if ready and d <= RR + V:
        v = max(v, RD * (0.08 if d > RR else 0.25 if room and d + V > RR else 0.5) + v * 0.3)
    return v * aim


def decide(state, m):
    p, q = (complex(state[k]["x"], state[k]["y"]) for k in ("own_position", "opponent_position"))
    f, g = (complex(state[k]["dx"], state[k]["dy"]) for k in ("own_facing", "opponent_facing"))
    hp, ohp, tick = state["own_hp"], state["opponent_hp"], state["tick"]
    cd = state["ranged_cooldown_remaining"] if state["ranged_uses_remaining"] else CD
    if not m:
        m = {"ocd": 0, "habit": {}, "calm": 0, "lead": 0.0, "side": 0.0}
    else:
        p0, q0, g0, hp0, ohp0, keys, theirs, mine = m["last"]
        m["calm"] = m["calm"] + 1 if (hp, ohp) == (hp0, ohp0) else 0
        m["ocd"] = CD if abs(hp0 - hp - RD) < 1e-6 and not m["ocd"] else max(0, m["ocd"] - 1)
        pushed = abs(p - mine)
        seen = q + (p - mine)
        if hp < hp0:
            j = 1 if m["ocd"] == CD else 0
        elif abs(seen - q0) < 0.05 + pushed * 0.1 and abs(g - g0) < 1e-9:
            j = 1 if len(theirs) > 1 and theirs[1][2] == 2 and abs(p0 - q0) > MR else 0
        else:
            j = min(range(2, len(theirs)), key=lambda i: abs(theirs[i][0] - seen))
        for k in keys:
            h = m["habit"][k] = [x * 0.88 for x in m["habit"].get(k, [0] * len(theirs))]
            h[j] += 1
    ocd, dist = m["ocd"], abs(q - p)
    u = (q - p) / dist if dist else f
    sw = asin(min(1, V / max(dist, 1e-9)))
    e1, e2 = abs(phase(u / f)), abs(phase(-u / g))
    band = sum(dist > x for x in (MR - V + 0.01, MR, MR + V, MR + 2 * V, RR - V, RR, RR + V))
    k0 = (band, ocd == 0, e2 <= CONE)
    keys = [k0, k0 + (cd == 0, e1 <= CONE, e2 + sw <= CONE, hp > ohp)]
    ocost = MD * 1.2 * (abs(q - MID) / S) ** 2
    theirs = [
        (q, g.conjugate(), 1, ocost),
        (q, g.conjugate(), 1 if ocd else 2, ocost),
        option(q, g, 0, p),
    ]
    theirs += [option(q, g, -u * V * k, p) for k in DIRS]
    odds = [0.03, 0.03] + [0.01] * 9
    for k, w in zip(keys, (0.4, 1)):
        if k in m["habit"]:
            odds = [a + w * b for a, b in zip(odds, m["habit"][k])]
    total = sum(odds)
    odds = [x / total for x in odds]
    trust = 0.8 * total / (total + 1.2)
    guess = random.choices(theirs, odds)[0][0]
    mean = sum(o[0] * w for o, w in zip(theirs, odds))
    twist = rect(1, random.uniform(-0.15, 0.15))
    steps = [0] + [u * V * k * (twist if i % 4 else 1) for i, k in enumerate(DIRS)]
    plans = [(s, mean if random.random() < 0.5 else q) for s in steps]
    plans += [(0, guess), (u * V, guess)]
    edge = min((MR + 0.05, MR + V + 0.05, RR + 0.05, RR - 0.05), key=lambda x: abs(dist - x))
    plans.append((u * max(-V, min(V, dist - edge)), q))
    ours = [option(p, f, s, t) for s, t in plans]
    cost = MD * 1.2 * (abs(p - MID) / S) ** 2
    if dist <= MR + V:
        ours.append((p, f.conjugate(), 1, cost))
    if not cd and dist <= RR + V:
        ours.append((p, f.conjugate(), 2, cost))
    # Level or behind: press harder the longer nothing happens. Ahead: let them come.
    late = tick / R.max_ticks
    press = (
        -0.004 * MD if hp > ohp else MD * min(0.45, 0.006 + 0.0012 * m["calm"] + 0.12 * late * late)
    )
    risk = 1 if hp > ohp else max(0.4, 1 - m["calm"] * 0.008)
    if ceil(hp / MD) > ceil(ohp / MD) + 2:
        press = 0.004 * MD
    c1, c2, M = max(0, cd - 1), max(0, ocd - 1), []
    room1, room2 = (abs(clamp(x) - x) < V / 2 for x in (q + u * V * 1.5, p - u * V * 1.5))
    for a, af, ak, ac in ours:
        row = []
        for b, bf, bk, bc in theirs:
            r = b - a
            d = max(abs(r), GAP)
            ea, eb = abs(phase(r * af)), abs(phase(-r * bf))
            x = y = 0
            ca, cb = c1, c2
            if ak and ea <= CONE:
                if ak == 1:
                    x = MD * (d <= MR)
                elif d <= RR:
                    x, ca = RD, CD
            if bk and eb <= CONE:
                if bk == 1:
                    y = MD * (d <= MR)
                elif d <= RR:
                    y, cb = RD, CD
            if x >= ohp:
                v = KO if y < hp else -KO * 0.3
            elif y >= hp:
                v = -KO
            else:
                s = asin(min(1, V / d))
                t1, t2 = threat(d, ea, s, not ca, room1), threat(d, eb, s, not cb, room2)
                if ohp - x <= (MD if ca else RD):
                    t1 *= 3
                if hp - y <= (MD if cb else RD):
                    t2 *= 3
                v = (
                    x
                    - y * risk
                    + t1
                    - t2 * risk
                    + WAIT * (cb - ca)
                    + bc
                    - ac
                    - press * (max(d, MR) - dist)
                    - 0.3 * ea
                )
            row.append(v)
        M.append(row)
    # Fictitious play against a blend of their habits and their best reply.
    n, cols, rounds = len(M), list(zip(*M)), 24
    base = [trust * sum(map(mul, row, odds)) for row in M]
    gain = [[b + (1 - trust) * v for b, v in zip(base, col)] for col in cols]
    score, loss = [0.0] * n, [0.0] * len(cols)
    i = base.index(max(base))
    for _ in range(rounds):
        loss = list(map(add, loss, M[i]))
        score = list(map(add, score, gain[loss.index(min(loss))]))
        i = score.index(max(score))
    top = max(score)
    i = random.choices(range(n), [exp((s - top) / rounds / (0.015 * MD)) for s in score])[0]
    m["last"] = p, q, g, hp, ohp, keys, theirs, ours[i][0]
    if ours[i][2]:
        return {"type": "attack_melee" if ours[i][2] == 1 else "attack_ranged"}, m
    s, face = ours[i][0] - p, ours[i][1].conjugate()
    return {
        "type": "move_and_rotate",
        "dx": s.real,
        "dy": s.imag,
        "facing_dx": face.real,
        "facing_dy": face.imag,
    }, m
