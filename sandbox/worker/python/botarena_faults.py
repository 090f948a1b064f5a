"""Tells the host of faults and warnings, in terms of the bot's own files and lines."""

from __future__ import annotations

import errno
import sys

import _botarena

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType

MOST_WARNINGS = 16  # per cause, so that harmless warnings cannot crowd out the rest
MOST_FRAMES = 12

sources: dict[str, bytes] = {}  # the bot's files by name
warned: dict[str, set[tuple[str, str]]] = {}
quoted_places: dict[tuple[str, ...], str] = {}
decide_place = ""  # decide's file and line, for mistakes that are found after it has returned


class Mistake(Exception):
    """A fault that the runtime found, as opposed to an exception that the bot raised."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.place = place


def own_path(path: str) -> str:
    """Normalize a path to the form of the keys of `sources`. A bot's working directory is /."""
    parts: list[str] = []
    for part in path.split("/"):
        if part == "..":
            del parts[-1:]
        elif part not in ("", "."):
            parts.append(part)
    return "/".join(parts)


def brief(value: object) -> str:
    """Describe a value the same way on every tick and run, so that equal faults can be grouped."""
    if value is None:
        return "None"
    if isinstance(value, (tuple, list)):
        return f"a {type(value).__name__} of {len(value)}"
    return f"of type {type(value).__name__}"


def place_that_quotes(*words: str) -> str:
    """Guess where an action was built: return the first file:line with all `words` as strings."""
    if words not in quoted_places and len(quoted_places) < MOST_WARNINGS:
        quoted = [f'"{word}"'.encode("utf-8", "replace") for word in words]
        places = (
            f"{file}:{number}"
            for file, source in sources.items()
            for number, line in enumerate(source.replace(b"'", b'"').splitlines(), 1)
            if quoted[0] in line and all(word in line.partition(b"#")[0] for word in quoted)
        )
        quoted_places[words] = next(places, "")
    return quoted_places.get(words, "")


def send(cause: str, place: str, text: str, traceback: str = "") -> None:
    strings = [part.replace("\0", "\\0") for part in (place[:200], text[:500], traceback[-3000:])]
    _botarena.send_note(cause, "\0".join([*strings, ""]).encode("utf-8", "replace"))


def warn(cause: str, text: str, place: str = "") -> None:
    """Send each distinct warning once."""
    sent = warned.setdefault(cause, set())
    if (place, text) not in sent and len(sent) < MOST_WARNINGS:
        sent.add((place, text))
        send(cause, place or decide_place, text)


def frames_of(traceback: TracebackType | None) -> list[tuple[str, int, str]]:
    frames = []
    while traceback:
        code = traceback.tb_frame.f_code
        if code.co_filename in sources:
            frames.append((code.co_filename, traceback.tb_lineno or 0, code.co_name))
        traceback = traceback.tb_next
    return frames[-MOST_FRAMES:]


def source_line(file: str, number: int) -> str:
    lines = sources[file].splitlines()
    line = lines[number - 1] if 0 < number <= len(lines) else b""
    return line.decode("utf-8", "replace").lstrip("\ufeff").strip()[:160]


def import_advice(error: ImportError) -> str:
    if isinstance(error, ModuleNotFoundError):
        return (
            "A bot can import only Python's standard library, botarena and, when it is given as a "
            "folder, the .py files directly beside bot.py or else what `include:` in bot.yaml names"
        )
    if "relative import" in str(error):
        return "Import a file beside bot.py by its plain name, as in `import helpers`"
    return ""


def advice(error: BaseException) -> str:
    if isinstance(error, ImportError):
        return import_advice(error)
    if isinstance(error, NameError) and error.name in ("State", "Action", "Position", "Facing"):
        return "The types in __builtins__.pyi are only for editors: write them in quotes"
    if isinstance(error, MemoryError):
        return "The bot reached its memory limit"
    if isinstance(error, SystemExit):
        return "A bot must not exit: decide returns an action"
    if isinstance(error, EOFError):
        return "A bot has no input but `state`"
    if isinstance(error, RuntimeError) and error.args == ("can't start new thread",):
        return "A bot has one thread: do the work in decide itself"
    if isinstance(error, OSError) and error.errno == errno.EROFS:
        return "A bot can write only in /tmp, and no file outlasts the match: keep data in memory"
    if isinstance(error, FileNotFoundError):
        return "A bot has only the data files that `include:` in bot.yaml names"
    if isinstance(error, PermissionError):
        return "The sandbox forbids this"
    return ". ".join(map(str, getattr(error, "__notes__", ())))


def describe(error: BaseException) -> str:
    try:
        detail = str(error.msg if isinstance(error, SyntaxError) else error)[:300]
    except Exception:
        detail = ""
    summary = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    return ". ".join(filter(None, [summary, advice(error)]))


def report_fault(error: BaseException) -> None:
    if isinstance(error, Mistake):
        send("invalid", error.place or decide_place, str(error))
        return
    frames = frames_of(error.__traceback__)
    if isinstance(error, SyntaxError) and error.filename in sources:
        frames.append((str(error.filename), error.lineno or 1, "<module>"))
    text = describe(error)
    lines = ["Traceback (most recent call last):"]
    for file, number, function in frames:
        lines.append(f'  File "{file}", line {number}, in {function}')
        lines.append(f"    {source_line(file, number)}")
    place = f"{frames[-1][0]}:{frames[-1][1]}" if frames else decide_place
    send("exception", place, text, "\n".join([*lines, text]))


def caller_place() -> str:
    """Return the file:line of the bot's code that is running now."""
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename not in sources:
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"
