"""Write a C table of files: embed.py OUTPUT SYMBOL BASE FILE...

A table whose symbol ends in _BYTECODE holds each Python file compiled, under its module's name.
"""

import json
import marshal
import sys
from pathlib import Path


def entry(path: Path, base: Path, compiled: bool) -> tuple[str, bytes]:
    if not compiled:
        name = path.relative_to(base) if path.is_relative_to(base) else path.name
        return str(name), path.read_bytes()
    module = path.stem
    if path.parent.name == "botarena":  # under another name, since a bot may have a botarena.py
        module = f"botarena_kit.{module}".removesuffix(".__init__")
    code = compile(path.read_bytes(), f"<{module}>", "exec", dont_inherit=True, optimize=2)
    return module, marshal.dumps(code)


def main(output: str, symbol: str, base: str, *files: str) -> None:
    arrays, rows = [], []
    for index, file in enumerate(files):
        name, data = entry(Path(file), Path(base), symbol.endswith("_BYTECODE"))
        numbers = ",".join(map(str, data + b"\0"))
        arrays.append(f"static const unsigned char file{index}[] = {{{numbers}}};")
        rows.append(f"    {{{json.dumps(name)}, (const char *)file{index}, {len(data)}}},")
    table = [f"const EmbeddedFile {symbol}[] = {{", *rows, "    {0},", "};", ""]
    Path(output).write_text("\n".join(['#include "support/embedded.h"', *arrays, *table]))


if __name__ == "__main__":
    main(*sys.argv[1:])
