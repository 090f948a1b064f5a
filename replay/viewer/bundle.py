"""Join the viewer's modules into one script, for a page that loads nothing: bundle.py OUT ENTRY

The modules import only each other's names, unchanged, so dropping those lines is all that it takes.
"""

import re
import sys
from pathlib import Path

IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def gather(module: Path, joined: dict[Path, str]) -> None:
    source = module.read_text(encoding="utf-8")
    for name in IMPORT.findall(source):
        gather(module.with_name(name), joined)
    code = re.sub(r"^ */\*\*.*?\*/\n", "", IMPORT.sub("", source), flags=re.MULTILINE | re.DOTALL)
    joined.setdefault(module, re.sub(r"^(export |//.*\n| +)", "", code, flags=re.MULTILINE))


if __name__ == "__main__":
    modules: dict[Path, str] = {}
    gather(Path(sys.argv[2]), modules)
    # A classic script, since a page that is opened from a disk may not load a module.
    script = '"use strict";\n{\n' + "".join(modules.values()) + "}\n"
    Path(sys.argv[1]).write_text(script, encoding="utf-8")
