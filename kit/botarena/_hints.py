"""Guesses which real name a bot meant when it used a name that does not exist."""

# Maps words that language models often write to the words that the game uses.
SYNONYMS = {
    **dict.fromkeys(("enemy", "opp", "foe", "target", "other"), "opponent"),
    **dict.fromkeys(("enemies", "opponents"), "opponent position"),
    **dict.fromkeys(("my", "me", "self", "player", "bot", "robot"), "own"),
    **dict.fromkeys(("pos", "location", "x", "y"), "position"),
    **dict.fromkeys(("direction", "dir", "angle", "heading", "rotation", "face"), "facing"),
    **dict.fromkeys(("health", "life"), "hp"),
    **dict.fromkeys(("ammo", "ammunition", "shots", "bullets"), "uses"),
    **dict.fromkeys(("shoot", "fire", "shot"), "ranged"),
    **dict.fromkeys(("block", "shield", "guard"), "defend"),
    **dict.fromkeys(("wait", "none", "noop", "stay"), "idle"),
    **dict.fromkeys(("time", "step", "round"), "tick"),
}


def letter_pairs(name: str) -> set[str]:
    words = [SYNONYMS.get(word, word) for word in name.lower()[:64].split("_")]
    return {f" {word} "[i:][:2] for word in words for i in range(len(word) + 1)}


def nearest(name: str, candidates: tuple[str, ...]) -> str | None:
    """Return the candidate that is most like the name, or None if no candidate is close."""
    for candidate in candidates:
        if name in (f"d{candidate}", candidate[1:]):
            return candidate
    wanted = letter_pairs(name)

    def likeness(candidate: str) -> float:
        pairs = letter_pairs(candidate)
        shared = len(wanted & pairs)
        return shared / len(wanted) + 0.1 * shared / len(pairs)

    best = max(candidates, key=likeness)
    return best if likeness(best) > 0.55 else None
