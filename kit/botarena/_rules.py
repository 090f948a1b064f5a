"""The game's numeric settings, as in engine/rules.c."""

from __future__ import annotations

from math import cos, pi

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


class Rules:
    """The game's numeric settings: `Rules()`, `Rules("hill")` or `Rules(arena_size=300)`."""

    arena_size: float = 100
    bot_radius: float = 2
    starting_hp: float = 100
    max_ticks: int = 500
    move_speed: float = 5
    turn_rate_degrees: float = 90
    cone_degrees: float = 22.5
    melee_range: float = 5
    melee_damage: float = 10
    ranged_range: float = 30
    ranged_damage: float = 15
    ranged_cooldown: int = 10
    ranged_uses: int = 5
    defend_multiplier: float = 0.5
    forfeit_faults: int = 5
    tick_ms: int = 100
    load_ms: int = 2000
    memory_mib: int = 256
    hill_radius: float = 0
    hill_damage: float = 1
    hill_ticks: int = 30
    parry: int = 0
    # Computed from the angles in degrees, unless a match or a replay supplies the engine's values.
    cone_cos: float
    turn_cos: float
    turn_sin: float

    def __init__(self, name: str = "standard", /, **changes: float) -> None:
        if name not in NAMED_RULES:
            raise ValueError(f"no rules are named {name!r}: there are {', '.join(NAMED_RULES)}")
        values = vars(self)
        for key, value in {**NAMED_RULES[name], **changes}.items():
            if key not in Rules.__annotations__:
                raise ValueError(f"there is no rule {key!r}")
            values[key] = value
        turn = min(self.turn_rate_degrees, 180)
        angles = {"cone_cos": self.cone_degrees, "turn_cos": turn, "turn_sin": 90 - turn}
        for key, degrees in angles.items():
            values.setdefault(key, 0.0 if abs(degrees) == 90 else cos(degrees * pi / 180))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"rules are frozen: make others with Rules({name}=...)")

    def __repr__(self) -> str:
        keys = [key for key in Rules.__annotations__ if SINCE.get(key, 1) <= self.revision]
        return f"Rules({', '.join(f'{key}={getattr(self, key)}' for key in keys)})"

    @property
    def revision(self) -> int:
        """The oldest revision of the engine that supports all of these rules."""
        revision = 1
        for key, since in SINCE.items():
            if since > revision and getattr(self, key) != getattr(Rules, key):
                revision = since
        return revision


# The engine revision that added each rule. Rules that are not listed date from revision 1.
SINCE = {"hill_radius": 2, "hill_damage": 2, "hill_ticks": 2, "parry": 2}
NAMED_RULES: dict[str, dict[str, float]] = {
    "standard": {},
    "brawl": {
        "arena_size": 80,
        "bot_radius": 6,
        "move_speed": 4,
        "melee_range": 16,
        "melee_damage": 4,
        "ranged_range": 40,
        "ranged_damage": 7,
        "ranged_uses": 100,
    },
    "hill": {
        "arena_size": 80,
        "bot_radius": 6,
        "starting_hp": 200,
        "move_speed": 4,
        "melee_range": 16,
        "melee_damage": 4,
        "ranged_range": 40,
        "ranged_damage": 14,
        "ranged_uses": 100,
        "hill_radius": 8,
        "hill_damage": 2,
        "parry": 1,
    },
}
