"""Lets a bot read its included files as if it ran in its own folder, though they are not on disk.

Not every sandbox can mount or write files, so this module replaces the functions that open and list
files.
"""

from __future__ import annotations

import builtins
import errno
import io
import posix
import sys

from botarena_faults import own_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FILE_MODE, FOLDER_MODE = 0o100444, 0o40555

files: dict[str, bytes] = {}
folders: dict[str, set[str]] = {}  # the names in each folder; the top folder is ""


def find(path: Any) -> str | None:
    """Return the path's key in `files` or `folders`, or None if the path is not the bot's."""
    if not isinstance(path, (str, bytes)) and not hasattr(path, "__fspath__"):
        return None
    text = posix.fspath(path)
    name = own_path(text if isinstance(text, str) else text.decode("utf-8", "replace"))
    return name if name in files or name in folders else None


def open_own(
    name: str,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    *unused: object,
    **also_unused: object,
) -> Any:
    if name in folders:
        raise OSError(errno.EISDIR, "Is a directory", name)
    if set(mode) & set("wax+"):
        raise OSError(errno.EROFS, "Read-only file system", name)
    content: Any = io.BytesIO(files[name])
    content.name = name
    reader = io.BufferedReader(content)
    return reader if "b" in mode else io.TextIOWrapper(reader, encoding, errors, newline)


def stat_own(name: str, **unused: object) -> posix.stat_result:
    mode, size = (FILE_MODE, len(files[name])) if name in files else (FOLDER_MODE, 0)
    return posix.stat_result((mode, hash(name) % 2**32, 0, 1, 0, 0, size, 0, 0, 0))


def list_own(name: str) -> list[str]:
    if name not in folders:
        raise NotADirectoryError(name)
    return sorted(folders[name])


class Entry:
    """Stands in for os.DirEntry."""

    def __init__(self, folder: Any, name: str) -> None:
        self.name, self.path = name, f"{str(posix.fspath(folder)).rstrip('/')}/{name}"

    def __fspath__(self) -> str:
        return self.path

    def is_dir(self, follow_symlinks: bool = True) -> bool:
        return find(self.path) in folders

    def is_file(self, follow_symlinks: bool = True) -> bool:
        return not self.is_dir()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink

    def stat(self, follow_symlinks: bool = True) -> posix.stat_result:
        return posix.stat(self.path)


class Entries:
    """Stands in for the iterator that os.scandir returns."""

    def __init__(self, folder: Any, name: str) -> None:
        self.rest = (Entry(folder, child) for child in list_own(name))

    def __iter__(self) -> Iterator[Entry]:
        return self

    def __next__(self) -> Entry:
        return next(self.rest)

    def __enter__(self) -> Entries:
        return self

    def close(self, *exception: object) -> None:
        self.rest.close()

    __exit__ = close


def divert(function: str, own: Any, *modules: Any) -> None:
    """Replace `function` in `modules` with a version that calls `own` for the bot's own paths.

    `own` receives the result of find(path), followed by all of the call's arguments.
    """
    real: Any = getattr(modules[0], function, None)  # Pyodide lacks listxattr

    def diverted(*arguments: Any, **options: Any) -> Any:
        path = arguments[0] if arguments else options.pop("file", options.pop("path", "."))
        name = None if options.get("dir_fd") is not None else find(path)
        if name is None:
            return real(path, *arguments[1:], **options)
        return own(name, path, *arguments[1:], **options)

    for module in modules:
        setattr(module, function, diverted)


def show_files(included: dict[str, bytes]) -> None:
    files.update(included)
    for path in files:
        while path:
            path, _, name = path.rpartition("/")
            folders.setdefault(path, set()).add(name)
    system = [sys.modules[name] for name in ("posix", "os") if name in sys.modules]
    divert("open", lambda name, _, *rest, **options: open_own(name, *rest, **options), io, builtins)
    for function in "stat", "lstat":
        divert(function, lambda name, _, **options: stat_own(name), *system)
    divert("listdir", lambda name, _: list_own(name), *system)
    divert("scandir", lambda name, path: Entries(path, name), *system)
    divert("access", lambda name, _, mode, **options: not mode & posix.W_OK, *system)
    divert("listxattr", lambda name, _, **options: [], *system)
    # Make chmod and utime do nothing. Every sandbox forbids them, which would break shutil's copy
    # functions.
    for module in system:
        vars(module).update(dict.fromkeys(("chmod", "utime"), lambda *_, **__: None))
