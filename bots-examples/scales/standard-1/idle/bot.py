"""Does nothing: a target for first tests."""


def decide(state: dict, memory: dict) -> tuple[dict, dict]:
    return {"type": "idle"}, memory
