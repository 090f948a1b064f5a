"""Only runs to the hill, and leaves early for the next."""


def decide(state, memory):
    hill = state.hill if state.hill.ticks_left > 4 else state.next_hill
    own = state.own_position
    return {"type": "move", "dx": hill.x - own.x, "dy": hill.y - own.y}, memory
