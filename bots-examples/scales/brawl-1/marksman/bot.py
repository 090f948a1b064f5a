"""Marksman: learns the opponent's habits, and plays the edges of both ranges."""
import cmath
import math
import random
from functools import lru_cache
from botarena import rules as R

S, V, SEP, C = R.arena_size, R.move_speed, 2 * R.bot_radius, R.cone_cos
MR, MD, RR, RD, CD = (
    R.melee_range,
    R.melee_damage,
    R.ranged_range,
    R.ranged_damage,
    R.ranged_cooldown,
)
TURN, MID, EPS = math.radians(R.turn_rate_degrees), complex(S / 2, S / 2), 0.02

CONE = math.radians(R.cone_degrees)


def unit(z):
    return z / abs(z) if abs(z) > 1e-9 else 1 + 0j


def clamp(z):
    return (
        z
        if 0 <= z.real <= S and 0 <= z.imag <= S
        else complex(min(S, max(0, z.real)), min(S, max(0, z.imag)))
    )


def turn(f, z):
    return f * cmath.rect(1, max(-TURN, min(TURN, cmath.phase(unit(z) / f))))


@lru_cache(None)
def ttk(hp, cd, reach):  # ticks to a knockout if melee starts after `reach` ticks
    t = 0
    while hp > 0 and t < R.max_ticks:
        if cd <= 0:
            hp, cd = hp - RD, CD + 1
        elif t >= reach:
            hp -= MD
        t, cd = t + 1, cd - 1
    return t


def outcome(a, b, h, k, c, e, want, pull):
    (p, f, x), (q, g, y) = a, b
    z = q - p
    d = abs(z)
    u = z / d if d > 1e-9 else f
    if d < SEP:
        m, d = (p + q) / 2, SEP
        p, q = m - u * SEP / 2, m + u * SEP / 2
        s = clamp(p) - p + clamp(q) - q
        p, q = p + s, q + s
    fa, ga = (f / u).real, -(g / u).real
    c, e = max(0, c - 1), max(0, e - 1)
    if x and fa >= C:
        if x == 2 and d <= RR:
            k, c = k - RD, CD
        elif x == 1 and d <= MR:
            k -= MD
    if y and ga >= C:
        if y == 2 and d <= RR:
            h, e = h - RD, CD
        elif y == 1 and d <= MR:
            h -= MD
    if k <= 0 or h <= 0:
        return 60 if h > 0 else -60 if k > 0 else -25
    v = h - k + (e - c) * (RD - MD if d <= MR else RD * 0.7) / (CD + 1)
    if x == 2 and c == CD:
        v += RD * 0.45  # never sit on a shot that can land
    if c == 0 and d <= RR and fa < math.cos(max(0.03, CONE - math.asin(min(1, V / d)))):
        v -= RD * 0.3
    if d <= RR:  # a loaded gun, with the target too deep to step out
        w = RD * (0.2 if d <= RR - V else 0.08) * (d > MR)
        v += w * ((c == 0 and fa >= C) - (e == 0 and ga >= C))
    if d <= MR:
        r = ttk(h, e + (ga < C), int(ga < C)) - ttk(k, c + (fa < C), int(fa < C))
        v += MD * 0.8 * ((fa >= C) - (ga >= C)) + MD * (0.6 if r > 0 else -0.6 if r < 0 else -0.2)
        v += 5 * (fa - ga if fa > C and ga > C else 0)
        if min(h, k) <= 2 * RD:
            v += 12 if r > 0 else -12 if r < 0 else -6
    else:
        v += 1.2 * ((fa >= C) - (ga >= C) * 0.6)
        if d <= RR - V and min(h, k) <= RD:
            me, it = (c + (fa < C) if k <= RD else 99), (e + (ga < C) if h <= RD else 99)
            v += 20 / (1 + 0.3 * me) if me < it else -20 / (1 + 0.3 * it)
    o = p - MID
    return v + fa - pull * abs(d - want) - 3 * (o.real**2 + o.imag**2) / (S * S / 2)


def decide(s, m):
    p, q = (complex(s[n]["x"], s[n]["y"]) for n in ("own_position", "opponent_position"))
    f, g = (complex(s[n]["dx"], s[n]["dy"]) for n in ("own_facing", "opponent_facing"))
    h, k, c, t = s["own_hp"], s["opponent_hp"], s["ranged_cooldown_remaining"], s["tick"]
    if s["ranged_uses_remaining"] <= 0:
        c = CD
    if not m:
        m = dict(e=0, n={}, hit=0, last=0, mine=0)
    else:
        m["e"] = CD if abs(m["h"] - h - RD) < 1e-6 else max(0, m["e"] - 1)
        if h != m["h"] or k != m["k"]:
            m["hit"] = t
        a, errs = m["a"], []
        for b in m["B"]:  # which of the guesses explains what it did?
            z, gap = b[0], abs(b[0] - a[0])
            if gap < SEP:
                z += unit(z - a[0]) * (SEP - gap) / 2
            errs.append(abs(z - q) + min(0.1, abs(b[1] - g)))
        j = m["last"] = 0 if h < m["h"] else errs.index(min(errs))
        if (
            j == 0
            and h == m["h"]
            and abs(q - p) <= (RR if m["B"][0][2] == 2 else MR)
            and -(g / unit(q - p)).real >= C
        ):
            j = m["last"] = 1  # it stood still and did not attack
        for key in m["keys"]:
            n = m["n"][key] = [x * 0.85 for x in m["n"].get(key, [0] * len(errs))]
            n[j] += 1
    e, d, u = m["e"], abs(q - p), unit(q - p)
    aimed = -(g / u).real >= C
    B = [(q, g, 2 if e == 0 else 1)]
    for z in (0, -u, u, u * 1j, -u * 1j):
        z = clamp(q + z * V)
        B.append((z, turn(g, p - z), 0))
    zone = sum(d > x for x in (SEP + 1e-6, MR, MR + V, MR + 2 * V, RR - V, RR, RR + V))
    if not aimed:
        P = [0.08, 0.35, 0.3, 0.09, 0.09, 0.09]
    elif d <= MR or (e == 0 and d <= RR):
        P = [0.85, 0.01, 0.05, 0.05, 0.02, 0.02]
    elif d <= MR + V or (e == 0 and d <= RR + V):
        P = [0.4, 0.03, 0.45, 0.06, 0.03, 0.03]
    else:
        P = [0.15, 0.05, 0.55, 0.15, 0.05, 0.05]
    key = (zone, e == 0, aimed)
    keys = [key, key + (c == 0, m["last"]), key + (c == 0, m["last"], m["mine"], h > k)]
    for key in keys:
        n = m["n"].get(key)
        if n:
            P = [(x * 1.2 + y) / (1.2 + sum(n)) for x, y in zip(P, n)]

    def shots(hp, cd):
        return cd + (CD + 1) * (math.ceil(hp / RD) - 1)

    ahead, stall = shots(k, c) < shots(h, e), t - m["hit"]
    reach = max(0, math.ceil((d - MR) / V))
    brawl = ttk(h - MD, e, reach) - ttk(k, c, reach)
    if h > k and stall > 2 * CD:
        want, pull = RR + 2 * V, 0.05
    elif c == 0 and d > RR:
        want, pull = RR + EPS, 0.1
        if h <= k and stall > (3 * CD if h < k else R.max_ticks // 4):
            want, pull = SEP, 0.1 + 0.02 * stall
    elif ahead:
        want, pull = (RR + V if e <= c else RR - V), 0.08
    elif brawl > 0:
        want, pull = SEP, 0.2
    else:
        want, pull = MR + EPS, 0.2
    if not ahead and d > MR and stall > CD + 3 and h <= k and d <= RR:
        want, pull = SEP, 0.05 * stall
    steps = [0] + [u * V * cmath.rect(1, i * math.pi / 4) for i in range(8)]
    for edge in (MR + EPS, MR - EPS, RR + EPS, RR - EPS, MR + V + EPS):
        if abs(d - edge) < V:
            steps.append(u * (d - edge))
    if d < MR + V or d > RR - V:
        b = math.acos(min(1, V / max(d, V)))
        steps += (
            [u * cmath.rect(V, b), u * cmath.rect(V, -b)] if d < MR + V else [unit(MID - p) * V]
        )
    aim = sum(w * b[0] for w, b in zip(P, B))
    A = [(p, f, 2)] * (c == 0) + [(p, f, 1)]
    for z in steps:
        z = clamp(p + z)
        A.append((z, turn(f, aim - z), 0))
    live = [(w, b) for w, b in zip(P, B) if w > 0.025]

    def score(a):
        vs = [outcome(a, b, h, k, c, e, want, pull) for _, b in live]
        bold = (
            min(6, max(0, stall - 2 * CD) * 0.2)
            if h <= k and a[2] and d <= (RR if a[2] == 2 else MR) and (f / u).real >= C
            else 0
        )
        return (
            bold
            + sum(w * v for (w, _), v in zip(live, vs))
            + 0.06 * min(vs)
            + random.random() * 0.03
        )

    a = max(A, key=score)
    z = a[0] - p
    m.update(h=h, k=k, a=a, B=B, keys=keys, mine=a[2] or (3 if (z / u).real > 0 else 4))
    if a[2]:
        return {"type": "attack_ranged" if a[2] == 2 else "attack_melee"}, m
    return {
        "type": "move_and_rotate",
        "dx": z.real,
        "dy": z.imag,
        "facing_dx": a[1].real,
        "facing_dy": a[1].imag,
    }, m
