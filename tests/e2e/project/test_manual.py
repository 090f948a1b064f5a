"""The commands of the README and the guides, and the manual's links."""

import json
import re
import subprocess

import pytest

from chat_service import ChatService, whole
from harness import ROOT
from ladders import example_files
from manual import GUIDES, steps_of
from webclient import Web

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")]


def without_measurements(text):
    """Times and sizes depend on the machine, and columns are padded to their longest cell."""
    return re.sub(r"[\d.]+(?= (ms|KiB|of 100 ms))", "N", " ".join(text.split()))


@pytest.mark.parametrize("page", [ROOT / "README.md", *GUIDES], ids=lambda page: page.stem)
def test_a_page_can_be_followed_and_shows_real_output(arena, github, page):
    """Only the addresses of outside services are replaced. scripts/run stands for the program."""
    url = github.push("ann/bot", example_files("rusher"))
    stand_ins = {
        "scripts/run": "botarena",
        "https://github.com/OWNER/REPOSITORY": " ".join([url, *map(str, github.trust)]),
        "http://127.0.0.1:8080/v1": ChatService(whole(example_files("rusher")["bot.py"])).url,
    }
    environment = arena.environment | {"PATH": f"{arena.program.parent}:/usr/bin:/bin"}
    wrong = []
    for kind, subject, content in steps_of(page):
        text = content if kind == "save" else subject
        for written, used in stand_ins.items():
            text = text.replace(written, used)
        if kind == "save":
            arena.write(subject, text)
        elif text.startswith("botarena serve"):
            assert json.loads(Web(arena, *text.split()[2:-1]).request("/healthz"))
        else:
            options = dict(cwd=arena.folder, env=environment, capture_output=True, text=True)
            done = subprocess.run(text, shell=True, **options)
            assert done.returncode == 0, (text, done.stderr)
            printed = without_measurements(done.stdout)
            if not all(without_measurements(line) in printed for line in content):
                wrong.append(f"$ {text}\n{done.stdout}")
    assert not wrong, "\n".join(wrong)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_is_linked():
    reached = set()
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            assert target.exists() and (not anchor or anchor in anchors_of(target)), (page, link)
            reached.add(target)
    assert set(PAGES) <= reached


def test_the_version_is_the_changelogs_newest(arena):
    newest = re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1]
    assert arena.json("--version")["version"] == newest
