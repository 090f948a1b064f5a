"""Explains why a file does not compile, in cases where Python's own message would be confusing."""

from __future__ import annotations

import sys

from botarena_faults import Mistake

# What word processors and chat windows put in place of quotes, spaces and minus signs.
TYPOGRAPHIC = "2018 2019 201C 201D 201E 00A0 202F 200B 2013 2014 2212".split()


def check_how_it_was_saved(name: str, source: bytes) -> None:
    if source.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in source[:2]:
        raise Mistake("the file is saved as UTF-16: save it as UTF-8", f"{name}:1")
    quotes = 0  # triple quotes so far; an odd count means that the line is inside a string
    for number, line in enumerate(source.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        quotes += line.count(b'"""') + line.count(b"'''")
        if line.startswith((b"```", b"~~~")) and quotes % 2 == 0:
            raise Mistake(
                "the code is still inside a Markdown fence: delete the ``` lines and any prose "
                "outside them",
                f"{name}:{number}",
            )


def newer_syntax(message: str, line: str) -> str:
    """If the line uses syntax that is new in Python 3.12, return advice with {} for the version."""
    words = line.replace("[", " [ ").replace("=", " = ").replace("(", " ( ").split()
    words = words[1:] if words[:1] == ["async"] else words
    if words[:1] == ["type"] and words[2:3] in (["="], ["["]):
        return "A `type` statement needs {}: leave out the word `type`"
    if words[:1] in (["def"], ["class"]) and words[2:3] == ["["]:
        return "A type parameter in square brackets needs {}: leave it out"
    if message.startswith("f-string") or ("line continuation" in message and "{" in line):
        return (
            "Inside an f-string's braces, a backslash or the string's own kind of quote needs {}: "
            "use the other kind of quote, or a variable"
        )
    return ""


def syntax_advice(error: Exception) -> str:
    message = str(getattr(error, "msg", error))
    if "utf-8" in message:
        return "Save the file as UTF-8"
    if any(f"U+{code}" in message for code in TYPOGRAPHIC):
        return (
            "Pasting left a typographic quote, dash or space: type a plain one, or copy the code "
            "with its block's copy button"
        )
    if sys.version_info >= (3, 12):
        return ""
    advice = newer_syntax(message, getattr(error, "text", None) or "")
    return advice.format("Python 3.12, and this arena has 3.11")


def explain(name: str, source: bytes, error: Exception) -> Exception:
    """Return the error to raise in place of the compiler's error."""
    if isinstance(error, (MemoryError, RecursionError, SystemError)):
        return Mistake(
            "the file is too large or too deeply nested to compile within the memory limit: keep a "
            "large table in one string, and read it with json.loads or split",
            f"{name}:1",
        )
    check_how_it_was_saved(name, source)
    advice = syntax_advice(error)
    if isinstance(error, SyntaxError) and error.filename == name:
        if advice:
            error.add_note(advice)
        return error
    return Mistake(f"the file is not Python source: {error}. {advice}".rstrip(". "), f"{name}:1")
