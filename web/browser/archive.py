"""Write a zip of Python files to stdout: archive.py library ZIP, or archive.py runtime FILE...

The members are stored uncompressed, because the whole zip is compressed for the download. The
download is smaller that way, and a worker has nothing to inflate when it imports a module.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile, ZipInfo


def library(path: str) -> Iterator[tuple[str, bytes]]:
    with ZipFile(path) as packed:
        yield from ((name, packed.read(name)) for name in packed.namelist())


def runtime(*paths: str) -> Iterator[tuple[str, bytes]]:
    for path in map(Path, paths):
        # The kit's package is renamed, since a bot may have its own botarena.py.
        folder = "botarena_kit/" if path.parent.name == "botarena" else ""
        yield folder + path.name, path.read_bytes()


def main(kind: str, *paths: str) -> None:
    out = io.BytesIO()
    with ZipFile(out, "w") as archive:
        for name, content in library(*paths) if kind == "library" else runtime(*paths):
            archive.writestr(ZipInfo(name), content)
    sys.stdout.buffer.write(out.getvalue())


if __name__ == "__main__":
    main(*sys.argv[1:])
