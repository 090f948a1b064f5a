"""Rates a batch of answers with the `botarena` command, which runs them in its sandbox."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from os import PathLike
    from typing import Any


def rate(
    answers: Iterable[str],
    scale: str | PathLike[str] = "hill-1",
    seed: int = 0,
    seeds: int = 1,
    jobs: int | None = None,
) -> list[dict[str, Any]]:
    """Return a row of `botarena rate --json` for each answer, in order.

    An answer is a model's whole reply, or the text of bot.py. An answer with no working bot has a
    `score` of 0. An invalid argument, or a failure of the machine, raises an exception.
    """
    import json
    import os
    import subprocess
    import tempfile

    texts = list(answers)
    if isinstance(answers, str) or not all(isinstance(text, str) for text in texts):
        raise TypeError("answers must be a list of strings")
    if not texts:
        return []
    place = os.path.abspath(scale) if os.path.isdir(scale) else os.fspath(scale)
    flags = [f"--scale={place}", f"--seed={seed}", f"--seeds={seeds}", "--json"]
    flags += [] if jobs is None else [f"--jobs={jobs}"]
    names = [f"{number}.md" for number in range(len(texts))]
    with tempfile.TemporaryDirectory() as folder:
        for name, text in zip(names, texts):
            with open(os.path.join(folder, name), "wb") as file:
                file.write(text.encode(errors="replace"))
        command = ["botarena", "rate", *flags, *names]
        run = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    if run.returncode != 0:
        message = run.stderr.decode(errors="replace").strip()[-2000:]
        raise (ValueError if run.returncode == 2 else RuntimeError)(message)
    rows: list[dict[str, Any]] = json.loads(run.stdout)["bots"]
    return rows
