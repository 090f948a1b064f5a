"""Look-ahead: a payoff matrix from the engine, played against a learned + a rational opponent."""
import math
import random
import botarena

R = botarena.rules
S, MR, RR, MD, RD = R.move_speed, R.melee_range, R.ranged_range, R.melee_damage, R.ranged_damage
CD, SEP, W, CONE = R.ranged_cooldown, 2 * R.bot_radius, R.arena_size, math.radians(R.cone_degrees)
TURN, WIN = math.radians(R.turn_rate_degrees), 10 * MD
MELEE, SHOT = {"type": "attack_melee"}, {"type": "attack_ranged"}


def go(p, q, angle, n, lead=0.0):
    """Step n at an angle to the line p->q, and face q (lead: shifted sideways)."""
    t = math.atan2(q[1] - p[1], q[0] - p[0])
    dx, dy = n * math.cos(t + angle), n * math.sin(t + angle)
    x, y = min(W, max(0, p[0] + dx)), min(W, max(0, p[1] + dy))
    return {
        "type": "move_and_rotate",
        "dx": dx,
        "dy": dy,
        "facing_dx": q[0] - lead * math.sin(t) - x,
        "facing_dy": q[1] + lead * math.cos(t) - y,
    }


def threat(p, ux, uy, d, slip):
    e = math.acos(max(-1, min(1, p.facing_dx * ux + p.facing_dy * uy)))
    aim = (
        1
        if e + slip <= CONE
        else 0.6
        if e <= CONE
        else 0.1
        if e - slip <= CONE
        else -0.5 * (e > TURN)
    )
    hit = MD * (0.95 if d <= MR - S + 1e-6 else 0.85 if d <= MR else 0.3 if d <= MR + S else 0)
    if p.uses > 0 and p.cooldown == 0:
        shot = RD * (0.5 if d <= RR - S else 0.3 if d <= RR else 0.1 if d <= RR + S else 0)
        hit = max(hit, shot) + 0.1 * min(hit, shot)
    return aim * hit - 0.15 * e - p.cooldown * RD / (CD + 1) * (0.25 if d <= MR else 0.4)


def race(p, hp, close):
    """Ticks that p needs for a knockout if both stand and trade."""
    if not close:
        return p.cooldown + 1 + (math.ceil(hp / RD) - 1) * (CD + 1)
    t, wait = 0, p.cooldown
    while True:
        n = math.ceil(hp / MD)
        if n <= wait or p.uses <= 0:
            return t + n
        hp -= wait * MD + max(RD, MD)
        t += wait + 1
        if hp <= 0:
            return t
        wait = CD


def score(g, push, want, last):
    a, b = g.a, g.b
    v = a.hp - b.hp
    if a.hp <= 0 or b.hp <= 0 or last:
        if v == 0 or (a.hp <= 0 and b.hp <= 0):
            return -0.6 * WIN
        return WIN if v > 0 else -WIN
    dx, dy = b.x - a.x, b.y - a.y
    d = math.hypot(dx, dy) or 1e-9
    ux, uy, slip = dx / d, dy / d, math.asin(min(1, S / d))
    v += threat(a, ux, uy, d, slip) - threat(b, -ux, -uy, d, slip)
    if d <= MR:
        r = race(b, a.hp, True) - race(a, b.hp, True)
        v += MD * (0.4 if r > 0 else -0.3 if r == 0 else -0.4)
    elif min(a.hp, b.hp) <= 2 * RD and d <= RR:
        v += MD * (0.4 if race(b, a.hp, False) > race(a, b.hp, False) else -0.4)
    h = W / 2
    v += 0.8 * ((b.x - h) ** 2 + (b.y - h) ** 2 - (a.x - h) ** 2 - (a.y - h) ** 2) / (h * h)
    return v - push * abs(d - want)


def decide(state, m):
    if not m:
        m = {"cd": 0, "hp": None, "quiet": 0, "seen": {}, "guess": None, "was": 0}
    p, q = [(state[k]["x"], state[k]["y"]) for k in ("own_position", "opponent_position")]
    hp, ohp, f, tick = (
        state["own_hp"],
        state["opponent_hp"],
        state["opponent_facing"],
        state["tick"],
    )
    if m["hp"]:
        shot = m["cd"] == 0 and abs(m["hp"][0] - hp - RD) < 1e-6
        m["cd"] = CD if shot else max(0, m["cd"] - 1)
        m["quiet"] = m["quiet"] + 1 if m["hp"] == (hp, ohp) else 0
        keys, outs = m["guess"]  # which modelled reply was nearest to what happened?
        err = [
            math.hypot(o.b.x - q[0], o.b.y - q[1])
            + abs(o.a.hp - hp)
            + 3 * math.hypot(o.b.facing_dx - f["dx"], o.b.facing_dy - f["dy"])
            for o in outs
        ]
        low = min(err) + 1e-6
        best = [j for j, e in enumerate(err) if e <= low]
        m["was"] = best[0]
        for k in keys:
            c = m["seen"].setdefault(k, [0.0] * len(err))
            c[:] = [0.85 * x + (j in best) / len(best) for j, x in enumerate(c)]
    m["hp"] = (hp, ohp)
    d = math.dist(p, q) or 1e-9
    cd, H = state["ranged_cooldown_remaining"], math.pi / 2
    ready = cd == 0 and state["ranged_uses_remaining"] > 0
    aimed = (f["dx"] * (p[0] - q[0]) + f["dy"] * (p[1] - q[1])) / d >= R.cone_cos
    theirs = [SHOT if m["cd"] == 0 else MELEE, MELEE, go(q, p, 0, 0)]
    theirs += [go(q, p, t, S) for t in (0, 2 * H, H, -H)]
    mine = [SHOT] * (ready and d <= RR + S) + [MELEE] * (d <= MR + S) + [go(p, q, 0, 0)]
    side = H - math.asin(min(1, S / d))
    mine += [go(p, q, t, S) for t in (0, 2 * H, side, -side, 1.45 * H, -1.45 * H)]
    for edge in (MR + 0.05, MR + S + 0.05, RR - 0.05):
        if 0.1 < abs(d - edge) < S and len(mine) < 11:
            mine.append(go(p, q, 0, d - edge))
    # Ahead: keep the trade going. Level or behind: grow more willing to close in.
    lead = hp - ohp + RD * (m["cd"] - cd) / (CD + 1)
    if lead > 2 * MD:
        push, want = 0.03, MR
    elif hp > ohp:
        push, want = 0.03, MR + S
    else:
        push, want = 0.05 + 0.04 * max(0, m["quiet"] - CD - 2), MR + 0.5
        if (
            m["quiet"] > 3 * CD
            or (tick > 0.7 * R.max_ticks or ohp < 0.4 * R.starting_hp)
            and lead < 0
        ):
            push, want = push + 0.15, SEP
    game = botarena.from_state(state, opponent_cooldown=m["cd"])
    outs = [[game.step(a, b) for b in theirs] for a in mine]
    M = [[score(g, push, want, tick + 1 >= R.max_ticks) for g in row] for row in outs]
    # A rational opponent, by fictitious play.
    n, cols = len(theirs), list(zip(*M))
    rs, cs, mix = [sum(r) / n for r in M], [0.0] * n, [0.0] * n
    for _ in range(16):
        cs = [x + y for x, y in zip(cs, M[rs.index(max(rs))])]
        j = cs.index(min(cs))
        mix[j] += 1 / 16
        rs = [x + y for x, y in zip(rs, cols[j])]
    # The observed opponent, from broad situations to narrow ones.
    k = (sum(d > e for e in (MR, MR + S, RR, RR + S)), m["cd"] == 0, aimed)
    keys = [k, k + (m["was"], cd == 0, d <= MR - S + 0.01 or RR - S < d)]
    prior = (
        [0.3, 0.2, 0.1, 0.1, 0.1, 0.1, 0.1]
        if aimed and (d <= MR or m["cd"] == 0 and d <= RR)
        else [0.08, 0.08, 0.12, 0.42, 0.1, 0.1, 0.1]
    )
    prob = [0.5 * x + 0.5 * y for x, y in zip(mix, prior)]
    for key in keys:
        c = m["seen"].get(key)
        if c:
            total = sum(c) + 1
            prob = [(x + y) / total for x, y in zip(prob, c)]
    prob = [0.88 * x + 0.12 * y for x, y in zip(prob, mix)]
    vals = [sum(x * y for x, y in zip(row, prob)) + 0.08 * random.random() for row in M]
    i = vals.index(max(vals))
    m["guess"] = (keys, outs[i])
    return mine[i], m
