"""Write the man page and bash completion from the program's own help: manual.py PROGRAM FOLDER"""

import json
import subprocess
import sys
from pathlib import Path
from string import Template
from typing import Any

HERE = Path(__file__).parent


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")


def flag_entries(flags: list[Any]) -> list[str]:
    heads = [f"\\fB{roff(flag['flag'])}\\fR \\fI{roff(flag['value'] or '')}\\fR" for flag in flags]
    return [f".TP\n{head}\n{roff(flag['help'])}" for head, flag in zip(heads, flags)]


def command_section(command: Any) -> str:
    lines = [f'.SS "{roff(command["name"] + " " + command["usage"])}"']
    lines += [roff(f"{command['summary'][0].upper()}{command['summary'][1:]}.")]
    lines += flag_entries(command["flags"])
    lines += [".PP", roff(f"Example: botarena {command['example']}")]
    return "\n".join(lines)


def words(flags: list[Any]) -> str:
    return " ".join(flag["flag"] for flag in flags)


def main(program: str, folder: str) -> None:
    described = json.loads(subprocess.check_output([program, "--help", "--json"]))
    commands = described["commands"]
    every_flag = described["flags"] + [flag for command in commands for flag in command["flags"]]
    values = {
        "version": described["version"],
        "sections": "\n".join(map(command_section, commands)),
        "common_entries": "\n".join(flag_entries(described["flags"])),
        "common_flags": words(described["flags"]),
        "valued_flags": " ".join(sorted({flag["flag"] for flag in every_flag if flag["value"]})),
        "command_flags": " ".join(f"['{c['name']}']='{words(c['flags'])}'" for c in commands),
        "examples": " ".join(described["examples"]),
        "sandboxes": " ".join(described["sandboxes"]),
    }
    marked = type("Marked", (Template,), {"delimiter": "@"})
    for template, name in ("botarena.1.in", "botarena.1"), ("completion.bash", "botarena"):
        text = marked((HERE / template).read_text()).safe_substitute(values)
        (Path(folder) / name).write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
