"""`import botarena`: equal to the engine, the same in every sandbox, and installable."""

import collections
import copy
import ctypes
import itertools
import json
import pickle
import random
import shutil
import struct
import subprocess
import sys

import pytest

from harness import BUILD, FIXTURES, ROOT, SANDBOXES, deciding, notes, printed, read_replay
from kits import both_kits

RULES = json.loads((ROOT / "schema/rules.schema.json").read_text())["properties"]
TYPES = "idle move rotate move_and_rotate attack_melee attack_ranged defend".split()
ENDS = list(itertools.product(["a", "b", "draw"], ["knockout", "tick_limit", "forfeit"]))
ODD_NUMBERS = [0, 0.0, -0.0, 1, -1, 1e-9, -9e-10, 5e-324, 5.000000001, 1e200, -1.7e308, 10**30]
ODD_RULES = {
    "arena_size": [1, 8, 30, 1e6],
    "bot_radius": [0, 4e-10, 0.5, 4],
    "starting_hp": [0.3, 1, 30],
    "move_speed": [0, 1e-9, 200],
    "turn_rate_degrees": [0, 7, 90, 180, 360],
    "cone_degrees": [0, 45, 90, 180],
    "melee_range": [0, 4, 100],
    "melee_damage": [0, 0.1],
    "ranged_range": [0, 200],
    "ranged_damage": [0, 0.1],
    "ranged_cooldown": [0, 1, 3],
    "ranged_uses": [0, 1, 100],
    "defend_multiplier": [0, 0.3, 1],
    "forfeit_faults": [1, 2],
    "hill_radius": [1e-9, 8, 30, 1e6],
    "hill_damage": [0, 0.1, 50],
    "hill_ticks": [1, 2, 7],
    "parry": [1],
}


@pytest.fixture(params=both_kits)
def botarena(request):
    return both_kits[request.param]


def random_rules(botarena, dice):
    changes = {"max_ticks": dice.randint(1, 40)}
    for key, odd in ODD_RULES.items():
        if dice.random() < 0.4:
            changes[key] = dice.choice(odd)
        elif RULES[key]["type"] == "number" and dice.random() < 0.5:
            changes[key] = RULES[key]["default"] * dice.uniform(0.1, 2)
    rules = botarena.Rules(**changes)
    return rules if 2 * rules.bot_radius <= rules.arena_size else random_rules(botarena, dice)


def random_vector(dice, own, other):
    x, y = other.x - own.x, other.y - own.y
    odd = dice.choice(ODD_NUMBERS), dice.choice(ODD_NUMBERS)
    free = dice.uniform(-9, 9), dice.uniform(-9, 9)
    about_face = -own.facing_dx, -own.facing_dy
    return dice.choice([(x, y), (x, y), (x / 2, y / 2), (-x, -y), odd, free, about_face])


def random_action(dice, own, other):
    action = {"type": dice.choice(TYPES)}
    if action["type"] in TYPES[1:4]:
        action["dx"], action["dy"] = random_vector(dice, own, other)
    if action["type"] == "move_and_rotate" and dice.random() < 0.6:
        action["facing_dx"], action["facing_dy"] = random_vector(dice, own, other)
    return action if dice.random() > 0.03 else None


def as_numbers(action):
    given = action or {"type": "idle"}
    dx, dy, *facing = (given.get(key, 0) for key in ("dx", "dy", "facing_dx", "facing_dy"))
    return TYPES.index(given["type"]), dx, dy, "facing_dx" in given, *facing, action is None


def doubles(numbers):
    return struct.pack(f"{len(numbers)}d", *numbers)


def world_of(game):
    return doubles(game.a + game.b + (game.hill or (0,) * 5))


def test_a_step_equals_the_engines_to_the_bit(botarena):
    engine = ctypes.CDLL(BUILD / "tests/libengine-probe.so")
    engine.probe_begin.restype = ctypes.c_bool
    fighters, ends = (ctypes.c_double * 19)(), collections.Counter()
    for number in range(3000):
        dice = random.Random(number)
        rules, seed = random_rules(botarena, dice), dice.choice([0, number, 2**53 - 1 - number])
        values = doubles([getattr(rules, key) for key in RULES])
        assert engine.probe_begin(values, ctypes.c_int64(seed))
        game = botarena.start(seed, rules)
        while (end := engine.probe_read(fighters)) < 0:
            assert (world_of(game), game.winner) == (bytes(fighters), None), number
            actions = random_action(dice, game.a, game.b), random_action(dice, game.b, game.a)
            engine.probe_step(doubles(as_numbers(actions[0]) + as_numbers(actions[1])))
            game = game.step(*actions)
        assert world_of(game) == bytes(fighters), number
        assert (game.winner, game.reason) == ENDS[end], number
        ends[game.reason] += 1
    assert len(ends) == 3 and min(ends.values()) > 200


@pytest.mark.parametrize("name", ["standard", "brawl", "hill"])
def test_it_replays_a_real_match_from_the_named_rules_and_the_seed(arena, botarena, name):
    path = arena.json("match", "flanker", "wanderer", "--rules", name, "--seed", 7)["replay"]
    replay, games = read_replay(path), botarena.read_replay(path)
    game = botarena.start(7, name)
    assert {key: getattr(game.rules, key) for key in replay["rules"]} == replay["rules"]
    assert len(replay["rules"]) == (len(RULES) if name == "hill" else 18)
    for seen, tick in zip(games, replay["ticks"]):
        assert (game.a, game.b, game.state("b")) == (seen.a, seen.b, seen.state("b"))
        game = game.step(*tick["actions"])
    assert game.winner == games[-1].winner == replay["result"]["winner"]
    assert game.step(None, None) is game and len(games) == game.tick + 1


ACTIONS = """[
    {"type": "idle", "dx": "ignored"}, {"type": "move", "dx": 1, "dy": 2, "facing_dx": None},
    {"type": "move", "dx": 1}, {"type": "move", "dx": True, "dy": 0}, {"type": "Move"}, {},
    {"type": "rotate", "dx": "1", "dy": 0}, {"type": "rotate", "dx": float("nan"), "dy": 0},
    {"type": "move", "dx": 10**400, "dy": 0}, {"type": ["idle"]}, "idle",
    {"type": "move_and_rotate", "dx": 1, "dy": 0, "facing_dy": 1},
    {"type": "move", "dx": type("Mine", (float,), {})(2), "dy": -0.0},
]"""


def test_it_refuses_just_the_actions_that_a_match_does(arena, botarena):
    actions, refused = eval(ACTIONS), []
    source = f"def decide(state, memory):\n    return {ACTIONS}[state.tick], memory\n"
    replay = arena.play(source, max_ticks=len(actions), forfeit_faults=99)
    for tick, action in enumerate(actions):
        try:
            botarena.start().step(action, None)
        except ValueError:
            refused.append(tick)
    assert refused == [note["tick"] for note in notes(replay, "faults")] == list(range(2, 12))


@pytest.mark.parametrize("hill", [{}, {"hill_radius": 9, "hill_ticks": 7}])
def test_its_states_are_the_ones_that_a_bot_gets(arena, botarena, hill):
    rules = arena.rules(max_ticks=30, melee_damage=0.5, **hill)
    bot = arena.bot(deciding("print(repr(state), type(state).__name__)"))
    path = arena.json("match", "rusher", bot, *rules, "--seed", 3)["replay"]
    states = [game.state("b") for game in botarena.read_replay(path)[:-1]]
    assert printed(read_replay(path), "b").splitlines() == [f"{state} State" for state in states]
    assert states[5].own_position.x == states[5]["own_position"]["x"]
    with pytest.raises(TypeError, match="frozen"):
        states[5]["tick"] = 0


LOOKING_AHEAD = """
game = botarena.from_state(state)
assert memory.get("expected", state) == state
action = {"type": "move_and_rotate", "dx": 30, "dy": state.tick}
print(botarena.rules.move_speed)
return action, {"expected": game.step(action, {"type": "idle"}).state("a")}"""


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_bot_can_import_it_and_gets_the_rules_of_its_match(arena, sandbox):
    source = deciding(LOOKING_AHEAD, "import botarena")
    replay = arena.play(source, "idle", "--sandbox", sandbox, move_speed=1.5, turn_rate_degrees=1)
    assert (notes(replay, "faults"), printed(replay)) == ([], "1.5\n" * 3)


def test_a_bots_own_module_comes_first_and_the_original_site_has_none(arena):
    source = deciding("print(botarena.rules)", "import botarena")
    assert "only this arena" in arena.run("check", arena.bot(source), "--portable", status=1).stdout
    assert printed(arena.play(source, files={"botarena.py": "rules = 'mine'"})) == "mine\n" * 3


JUNK = [None, True, 0, -1, 2.5, 10**400, float("nan"), float("inf"), "", "a", "move", b"x", object]
JUNK += [(), [], {}, (1, 2), (0.0,) * 5, (1.0,) * 7, ("x",) * 7, ("idle", "idle"), (2**70, -1)]


def spoil(dice, game, actions):
    """Gives one argument, or one part of the game, a value that may be wrong."""
    junk, which = dice.choice(JUNK), dice.randrange(5)
    if which == 0:
        actions[dice.randrange(2)] = junk
    elif which == 1:
        key = dice.choice(["type", "dx", "dy", "facing_dx", "facing_dy", 7])
        actions[0] = {**(actions[0] or {}), key: junk}
    elif which == 2:
        fields = list(game.a)
        fields[dice.randrange(len(fields))] = junk
        game.a = tuple.__new__(type(game.a), fields[: dice.choice([7, 7, 7, 3])])
    elif which == 3:
        setattr(game, dice.choice("a b hill tick rules last_actions faults_in_a_row".split()), junk)
    else:
        delattr(game, dice.choice(["a", "hill", "tick", "rules", "winner"]))


def outcomes_of_spoiled_game(kit, seed):
    dice = random.Random(seed)
    game = kit.start(seed, dice.choice(["standard", "hill"]))
    actions = [random_action(dice, game.a, game.b) for _ in "ab"]
    side = dice.choice(["a", "b", "a", dice.choice(JUNK)])
    spoil(dice, game, actions)
    for call in lambda: game.step(*actions).state("a"), lambda: game.state(side):
        try:
            yield repr(call())
        except Exception as error:
            yield type(error).__name__


def test_both_versions_treat_bad_arguments_alike():
    for seed in range(20000):
        in_python, in_c = (list(outcomes_of_spoiled_game(kit, seed)) for kit in both_kits.values())
        assert in_python == in_c, seed


def test_its_objects_are_copied_pickled_and_compared(botarena):
    game = botarena.start(3, "hill").step({"type": "move", "dx": 1, "dy": 2}, None)
    for again in copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value)):
        assert all(again(part) == part for part in (game.a, game.hill, game.state("a")))
        assert world_of(again(game).step(None, None)) == world_of(game.step(None, None))


def test_a_fighter_is_a_read_only_tuple_with_names(botarena):
    game = botarena.start(3, "hill").step({"type": "move", "dx": 1, "dy": 2}, None)
    for part in game.a, game.hill:
        kind = type(part)
        assert tuple(getattr(part, name) for name in kind.__annotations__) == part
        assert {tuple(part): "found"}[part] == "found"
        with pytest.raises(AttributeError):
            part.x = 1
        for short in kind([1.0]), type("Own", (kind,), {})([1.0]):
            assert short.x == 1
            for name in [*kind.__annotations__][1:]:
                pytest.raises((IndexError, AttributeError), getattr, short, name)
        with pytest.raises((TypeError, IndexError)):
            other = type("Other", (tuple,), {"__slots__": ()})()
            other.__class__ = kind
            other.x


def test_a_state_reads_as_a_dict_and_as_an_object(botarena):
    state = botarena.start(0, "hill").state("a")
    assert (state.own_position.x, state["own_position"]["x"], state.get("tick")) == (8, 8, 0)
    with pytest.raises(AttributeError, match="did you mean 'own_hp'"):
        state.own_hpp
    with pytest.raises(KeyError) as missing:
        state["own_hpp"]
    assert "did you mean 'own_hp'" in missing.value.__notes__[0]
    with pytest.raises(TypeError, match="frozen"):
        state["tick"] = 1


def test_mistakes_are_named(arena, botarena):
    for call, words in [
        (lambda: botarena.start(rules="brawls"), "standard, brawl"),
        (lambda: botarena.start(rules={"speed": 1}), "no rule 'speed'"),
        (lambda: botarena.start().state("A"), "side"),
        (lambda: botarena.read_replay(arena.write("x", "{}")), "no replay"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    assert botarena.read_replay(FIXTURES / "replays/format-1.json")[-1].winner == "b"


@pytest.mark.parametrize("flags", [[], ["--rules", "brawl"]], ids=["standard", "brawl"])
def test_pip_installs_it_and_the_test_that_init_writes_passes(arena, flags):
    shutil.copytree(ROOT / "kit", arena.folder / "kit")
    offline = "--no-index", "--no-build-isolation", "--disable-pip-version-check"
    install = "-m", "pip", "install", *offline, "--target", "site", "./kit"
    subprocess.run([sys.executable, *install], cwd=arena.folder, check=True)
    assert (arena.folder / "site/botarena/py.typed").exists()
    assert list(arena.folder.glob("site/botarena/_native*.so"))
    arena.run("init", "mine", *flags)
    environment = {"PYTHONPATH": str(arena.folder / "site")}
    testing = [sys.executable, "-P", "-m", "pytest"]  # as `pytest` runs
    subprocess.run(testing, cwd=arena.folder / "mine", env=environment, check=True)
