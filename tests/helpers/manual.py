"""Reads the manual's pages as a person who follows them would."""

import re

from harness import ROOT

GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
BLOCK = re.compile(r"^(.*)\n\n```(\w*)\n((?s:.*?))^```$", re.M)


def steps_of(page):
    """Gives ("save", name, text) for a file to save, and ("run", command, the lines shown)."""
    for introduction, language, text in BLOCK.findall(page.read_text()):
        if saved := re.search(r"[Ss]ave (?:it|this) as `(.+?)`:$", introduction):
            yield "save", saved[1], text
        elif language == "console":
            for command, *shown in map(str.splitlines, re.split(r"^\$ ", text, flags=re.M)[1:]):
                yield "run", command, [line for line in shown if line != "…"]


def file_in(page, name):
    return next(text for kind, saved, text in steps_of(page) if (kind, saved) == ("save", name))
