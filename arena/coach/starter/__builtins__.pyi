"""Types for editors. Pyright and Pylance find this file by its name, so bot.py imports nothing."""

from typing import Literal, TypedDict

class Position(TypedDict):
    x: float
    y: float

class Facing(TypedDict):
    dx: float
    dy: float

class State(TypedDict):
    own_position: Position
    opponent_position: Position
    own_facing: Facing
    opponent_facing: Facing
    own_hp: float
    opponent_hp: float
    ranged_cooldown_remaining: int
    ranged_uses_remaining: int
    tick: int

class Plain(TypedDict):
    type: Literal["attack_melee", "attack_ranged", "defend", "idle"]

class Directed(TypedDict):
    type: Literal["move", "rotate", "move_and_rotate"]
    dx: float
    dy: float

class Strafe(TypedDict):
    type: Literal["move_and_rotate"]
    dx: float
    dy: float
    facing_dx: float
    facing_dy: float

Action = Plain | Directed | Strafe
