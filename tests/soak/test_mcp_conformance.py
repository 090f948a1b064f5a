"""The official conformance suite's scenarios that apply to a server with only tools."""

import json
import subprocess

import pytest

from harness import ROOT
from webclient import Web

SUITE = ROOT / "tests/mcp/node_modules/@modelcontextprotocol/conformance/dist/index.js"
BOTH = ["tools-list", "dns-rebinding-protection"]
SCENARIOS = {
    "2025-11-25": [*BOTH, "server-initialize", "ping"],
    "2026-07-28": [*BOTH, "server-stateless", "caching", "http-header-validation"],
}


def applies(check):
    """Some need the suite's own diagnostic tools, or prompts and resources."""
    return not check.get("errorMessage", "").startswith(("Not testable", "prompts/", "resources/"))


@pytest.mark.parametrize(
    "revision, scenario", [(revision, one) for revision in SCENARIOS for one in SCENARIOS[revision]]
)
def test_it_conforms(arena, revision, scenario):
    web, results = Web(arena), arena.folder / "results"
    flags = "--url", web.url + "/mcp", "--spec-version", revision, "--scenario", scenario
    command = ROOT / "build/node22/bin/node", SUITE, "server", *flags, "--output-dir", results
    subprocess.run(command, capture_output=True)
    (found,) = results.glob("*/checks.json")
    checks = list(filter(applies, json.loads(found.read_text())))
    assert [check for check in checks if check["status"] in ("FAILURE", "WARNING")] == []
    assert any(check["status"] == "SUCCESS" for check in checks)
