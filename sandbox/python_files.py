"""Write the C header that lists every file that a worker may read.

Usage: python_files.py OUTPUT [LINKED_LIBRARY...]

The files are this Python, its standard library, and the shared libraries that it or a worker loads.
"""

import json
import re
import subprocess
import sys
import sysconfig
from pathlib import Path


def libraries_of(files: list[Path]) -> set[str]:
    listing = subprocess.run(["ldd", *files], capture_output=True, text=True, check=True).stdout
    return set(re.findall(r"(/\S+) \(0x", listing))


def define(name: str, paths: set[str]) -> str:
    return f"#define {name} {', '.join(map(json.dumps, sorted(paths)))}\n"


def main(output: str, *linked: str) -> None:
    extensions = Path(sysconfig.get_config_var("DESTSHARED"))
    linked_files = [Path(path) for path in linked]
    at_start = libraries_of([Path(sys.executable), *linked_files]) | {sys.executable}
    for library in linked_files:
        headers = subprocess.check_output(["objdump", "-p", library], text=True)
        at_start.add(str(library.parent / re.findall(r"SONAME\s+(\S+)", headers)[0]))
    on_import = libraries_of(sorted(extensions.glob("*.so"))) - at_start
    Path(output).write_text(
        define("PYTHON_PREFIX", {sys.base_prefix})
        + define("PYTHON_PROGRAM", {sys.executable})
        + define("PYTHON_STDLIB", {sysconfig.get_path("stdlib")})
        + define("PYTHON_EXTENSIONS", {str(extensions)})
        + define("LIBRARIES_LOADED_ON_IMPORT", on_import)
        + define("LIBRARIES_LOADED_AT_START", at_start)
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
