"""Types for editors. Pyright and Pylance find this file by its name, so bot.py imports nothing."""

from typing import Literal, TypedDict

# {{state}}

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
