"""The layers of arena/ that docs/architecture.md draws, checked against what the compiler made."""

import graphlib
import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, ROOT

ARENA = ROOT / "arena"
FRONT_ENDS = {"cli", "server", "programs"}
EDGES = {"present", "pages", *FRONT_ENDS}
FILE_FORMATS = {
    "cluster/shard.c",
    "cluster/results.c",
    "bots/scales.c",
    "authoring/ask/completion.c",
    "authoring/ask/main.c",
    "authoring/ask/service.c",
    "authoring/reply.c",
    "authoring/round.c",
    "authoring/sample.c",
    "authoring/study.c",
    "ledger/event_format.c",
}
TEMPLATES = {"authoring/prompt.c"}


def drawn_layers():
    """Each folder's height in the page's table."""
    page = (ROOT / "docs/architecture.md").read_text()
    return {name: int(layer) for layer, name in re.findall(r"^\| (\d) \| `(\w+)/`", page, re.M)}


class Source:
    def __init__(self, entry):
        self.name = str(Path(entry["file"]).relative_to(ARENA))
        self.folder = self.name.partition("/")[0]
        words = shlex.split(entry["command"])
        self.compiler = words[: words.index("-o")]
        self.object = words[words.index("-o") + 1]
        self.uses, self.defines = set(), set()

    def can_include(self, header):
        command = [*self.compiler, "-fsyntax-only", "-xc", "-"]
        text = f'#include "{header}"\n'
        return not subprocess.run(command, input=text, text=True, capture_output=True).returncode


@pytest.fixture(scope="module")
def sources():
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    found = [Source(entry) for entry in entries if Path(entry["file"]).is_relative_to(ARENA)]
    by_object = {source.object: source for source in found}
    command = ["nm", "--extern-only", "--portability", "--print-file-name", *by_object]
    listing = subprocess.check_output(command, cwd=BUILD, text=True)
    for file, symbol, kind in re.findall(r"^(\S+): ([a-zA-Z]\w+) (\w)", listing, re.M):
        (by_object[file].uses if kind == "U" else by_object[file].defines).add(symbol)
    return found


def test_each_folder_sees_only_folders_that_are_drawn_below_it(sources):
    layers = drawn_layers()
    assert set(layers) == {path.name for path in ARENA.iterdir() if path.is_dir()}
    for source in sources:
        seen = set(re.findall(r"/arena/(\w+)/include", " ".join(source.compiler)))
        assert all(layers[name] < layers[source.folder] for name in seen - {source.folder})
    assert not [path for path in ARENA.rglob("*.[ch]") if '#include "..' in path.read_text()]


@pytest.mark.parametrize(
    "name, header, builds",
    [
        ("contest/schedule.c", "ledger/ledger.h", True),
        ("play/lanes.c", "ledger/ledger.h", False),
        ("ledger/matches.c", "play/lanes.h", False),
        ("ladder/submit.c", "cli/invocation.h", False),
        ("ladder/submit.c", "present/bots.h", False),
        ("server/api.c", "cli/invocation.h", False),
        ("cli/main.c", "server/serve.h", False),
    ],
)
def test_an_include_against_the_layers_does_not_build(sources, name, header, builds):
    assert list(ARENA.glob(f"*/include/{header}"))
    assert next(source for source in sources if source.name == name).can_include(header) == builds


def test_no_files_use_each_other(sources):
    graph = {
        user.name: {used.name for used in sources if user.uses & used.defines} for user in sources
    }
    assert "contest/ratings.c" in graph["contest/standings.c"]
    graphlib.TopologicalSorter(graph).prepare()


def test_the_jobs_print_nothing(sources):
    printing = re.compile(
        r"stdout|stderr|puts|putchar|printf|print_safely|table_print|progress_bar"
        r"|notice|notify_of_each|warning|warn_of_each"
    )
    printers = [source for source in sources if any(map(printing.fullmatch, source.uses))]
    assert "cli" in {source.folder for source in printers}
    inner = [source.name for source in printers if source.folder not in EDGES]
    # These are in programs of their own, which answer through a pipe.
    assert inner == ["authoring/ask/main.c", "authoring/ask/service.c", "fetch/helper/main.c"]


def test_json_stays_at_the_edges_and_sql_in_the_ledger(sources):
    def users(prefix):
        return [one for one in sources if any(name.startswith(prefix) for name in one.uses)]

    inner = {source.name for source in users("json_") if source.folder not in EDGES}
    assert inner == FILE_FORMATS | TEMPLATES
    assert {source.folder for source in users("sqlite3_")} == {"ledger"}
    assert {source.folder for source in users("git_")} == {"fetch"}


def test_each_name_in_a_template_is_one_that_some_code_gives():
    """A section's name may rightly have no value, so only this finds a mistyped one."""
    code = [*ARENA.rglob("*.c"), *ROOT.glob("replay/export/*.c"), *ROOT.glob("replay/*/film/*.c")]
    given = set(re.findall(r'"(\w+)\\?"', " ".join(path.read_text() for path in code)))
    given |= set(json.loads((ROOT / "schema/rules.schema.json").read_text())["properties"])
    patterns = "web/templates/*", "arena/authoring/texts/*", "web/viewer/*.html"
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        names = ".".join(re.findall(r"{{[{#^]?([\w.]+)}}", path.read_text())).split(".")
        assert set(names) - {""} <= given, path.name
