"""Hold the hill by positional rules: arrive first, block, push, and slip out of a loose aim.
Parries and shots follow a tally of what the opponent did in the same spot before."""
import cmath
import math
import random

from botarena import rules as R

LEAD = 1.5  # spare ticks when leaving for the next hill
PARRY_ABOVE = 0.47  # chance of a shot that pays for a parry
HOLD_ABOVE = 0.42  # chance of a parry that makes a shot wasteful
PUSH_GAIN = 0.4  # share of the blows taken that a push must repay
BLOCK = 2.0  # how far from the centre to stand, toward the opponent
STEPS = [cmath.rect(R.move_speed, i * math.tau / 24) for i in range(24)]
TOUCH = 2 * R.bot_radius


def vector(field):
    return complex(*(value for key, value in sorted(field.items()) if key != "ticks_left"))


def limit(v, length):
    return v if abs(v) <= length else v * length / abs(v)


def inside(p):
    return complex(*(min(max(c, 0), R.arena_size) for c in (p.real, p.imag)))


def covers(facing, gap, reach):
    return abs(gap) <= reach and (gap * facing.conjugate()).real >= R.cone_cos * abs(gap)


def settle(me, foe):
    """Where two bots end up once pushed apart."""
    gap = foe - me
    shove = gap / (abs(gap) or 1) * max(0, TOUCH - abs(gap)) / 2
    return me - shove, foe + shove


class Habit:
    """How often something happened, in a broad context and then in narrower ones."""

    def __init__(self, prior):
        self.prior, self.tally, self.keys = prior, {}, []

    def expect(self, *context):
        self.keys = [context[:n + 1] for n in range(len(context))]
        chance = self.prior
        for key in self.keys:
            hits, seen = self.tally.get(key, (0, 0))
            chance = (hits + 1.5 * chance) / (seen + 1.5)
        return chance

    def record(self, happened):
        for key in self.keys:
            hits, seen = self.tally.get(key, (0, 0))
            self.tally[key] = (0.9 * hits + happened, 0.9 * seen + 1)
        self.keys = []


class Warden:
    def __init__(self, state):
        self.foe = vector(state["opponent_position"])
        self.shots, self.parries = Habit(0.22), Habit(0.25)
        self.threatened = self.armed = 0
        self.last = "idle"

    def observe(self, state):
        foe, did = vector(state["opponent_position"]), state["opponent_last_action"]
        self.drift = limit(foe - self.foe, R.move_speed) if did.startswith("move") else 0j
        self.me, self.foe = vector(state["own_position"]), foe
        self.aim, self.foe_aim = vector(state["own_facing"]), vector(state["opponent_facing"])
        self.hill, self.next = vector(state["hill"]), vector(state["next_hill"])
        self.left, self.foe_hp = state["hill"]["ticks_left"], state["opponent_hp"]
        self.gap, self.ahead = foe - self.me, inside(foe + self.drift)
        self.close = abs(self.gap) <= R.melee_range
        self.shots.record(did == "attack_ranged")
        self.parries.record(did == "defend")
        loaded = state["ranged_uses_remaining"] and not state["ranged_cooldown_remaining"]
        self.armed = self.armed + 1 if loaded and self.reaches(R.ranged_range) else 0
        threat = covers(self.foe_aim, -self.gap, R.ranged_range)
        threat = threat and not state["opponent_cooldown_remaining"]
        self.threatened = self.threatened + 1 if threat else 0
        self.risk = self.guard = 0
        if threat:
            self.risk = self.shots.expect(min(self.threatened, 3), self.close, self.last)
        if self.armed and covers(self.foe_aim, -self.gap, math.inf):
            self.guard = self.parries.expect(min(self.armed, 3), self.close, did)

    def reaches(self, reach):
        me, foe = settle(self.me, self.ahead)
        return covers(self.aim, foe - me, reach)

    def goal(self):
        """This hill, until it is time to leave or too late to get there."""
        trip = (abs(self.next - self.me) - R.hill_radius) / R.move_speed
        climb = (abs(self.hill - self.me) - R.hill_radius) / R.move_speed
        onward = (abs(self.next - self.hill) - 2 * R.hill_radius) / R.move_speed
        late = climb > 0 and self.left <= climb + max(onward, 0) + LEAD + 1
        return self.next if late or self.left <= trip + LEAD else self.hill

    def walk(self, step):
        step = limit(step, R.move_speed)
        me, foe = settle(inside(self.me + step), self.ahead)
        look = foe - me
        return {"type": "move_and_rotate", "dx": step.real, "dy": step.imag,
                "facing_dx": look.real, "facing_dy": look.imag}

    def slip(self, goal):
        """A step out of the opponent's cone that keeps it in reach and gives up no ground."""
        leash = max(R.hill_radius, abs(self.me - goal))
        options = []
        for step in STEPS:
            me, foe = settle(inside(self.me + step), self.foe)
            safe = not covers(self.foe_aim, me - foe, math.inf)
            if safe and abs(me - foe) < R.melee_range and abs(me - goal) <= leash:
                options.append((abs(me - foe) + 0.3 * abs(me - goal), step))
        return min(options, key=lambda option: option[0])[1] if options else None

    def worth_pushing(self, goal):
        """Whether getting on the hill, or shoving the opponent off, repays the blows taken."""
        stay = self.left if goal == self.hill else R.hill_ticks
        short = abs(self.me - goal) - R.hill_radius
        spare = R.hill_radius - abs(self.foe - goal)
        if short <= 0 and (spare < 0 or goal != self.hill):
            return False
        ticks = math.ceil((short if short > 0 else spare + 0.01) / (R.move_speed / 2))
        if short > 0 and spare < 0:
            ticks = math.ceil(short / R.move_speed)
        stay = min(stay - ticks, self.foe_hp / (R.melee_damage + R.hill_damage))
        if goal != self.hill and self.left > ticks:
            return False
        return stay * R.hill_damage > PUSH_GAIN * ticks * R.melee_damage

    def choose(self):
        goal = self.goal()
        post = goal + limit(self.foe - goal, BLOCK)
        posted = abs(post - self.me) < 2
        can_parry = R.parry and self.threatened and covers(self.aim, self.gap, math.inf)
        if self.armed and self.guard < HOLD_ABOVE * random.uniform(0.7, 1.3):
            if self.risk < 0.6 or self.foe_hp <= R.ranged_damage:
                if not self.close or random.random() < 0.65:
                    return {"type": "attack_ranged"}
        bar = PARRY_ABOVE if self.close else PARRY_ABOVE * 0.7
        if can_parry and self.risk > bar * random.uniform(0.8, 1.2):
            return {"type": "defend"}
        if self.close and covers(self.foe_aim, -self.gap, R.melee_range) and not self.drift:
            step = self.slip(goal)
            if step is not None:
                return self.walk(step)
        if self.reaches(R.melee_range):
            if not self.worth_pushing(goal):
                return {"type": "attack_melee"}
            on_hill = abs(self.me - goal) <= R.hill_radius
            return self.walk(self.gap if on_hill else goal - self.me)
        if posted and can_parry:
            return {"type": "defend"}
        if posted and covers(self.aim, self.gap, R.melee_range + R.move_speed):
            return {"type": "attack_melee"}
        return self.walk(post - self.me)


def decide(state, memory):
    warden = memory or Warden(state)
    warden.observe(state)
    action = warden.choose()
    warden.last = action["type"]
    return action, warden
