"""Each workflow's own steps, read from its YAML, in a fresh Debian 12. It needs root, and a mirror.

A step that uses an action calls GitHub, so it is skipped, apart from the checkout.
"""

import shlex
import shutil
import subprocess

import pytest
import yaml

from debian_root import bootstrap
from harness import ROOT
from test_fresh_debian import run_inside


def run_job(root, workflow, job, repository, stop_at=None):
    job = yaml.safe_load(workflow.read_text())["jobs"][job]
    assert job["container"]["image"] == "debian:12"
    assert "--privileged" in job["container"]["options"]
    for step in job["steps"]:
        if step.get("uses", "").startswith("actions/checkout@"):
            shutil.copytree(repository, root / "checkout", symlinks=True, dirs_exist_ok=True)
        elif stop_at and stop_at(step):
            return
        elif "run" in step and not step["run"].endswith("night.py download"):
            folder = f"/checkout/{step.get('working-directory', '')}"
            script = f"cd {folder}; RUNNER_TEMP=/tmp sh -ec {shlex.quote(step['run'])}"
            run_inside(root, "root", script)


@pytest.fixture
def root(tmp_path):
    bootstrap(tmp_path / "root", "bookworm")
    (tmp_path / "root/checkout").mkdir()
    yield tmp_path / "root"
    shutil.rmtree(tmp_path / "root")


def test_the_projects_workflow_makes_a_package_and_a_site(root, tmp_path):
    subprocess.run(["git", "clone", "--no-hardlinks", ROOT, tmp_path / "clone"], check=True)
    run_job(root, ROOT / ".github/workflows/ci.yml", "test", tmp_path / "clone")
    assert list(root.glob("checkout/build/botarena_*.deb"))
    assert (root / "checkout/build/site/try.html").exists()


def test_an_arenas_workflow_installs_the_package_and_plays(root, arena):
    arena.run("init", "--arena", "cup", "--rules=hill")
    cup = arena.folder / "cup"
    packing = "--config", ROOT / "build/CPackConfig.cmake", "-B", cup / ".night/packages"
    subprocess.run(["cpack", *packing], check=True, umask=0o022)
    workflow = cup / ".github/workflows/arena.yml"
    run_job(root, workflow, "play", cup, lambda step: "GITHUB_TOKEN" in step.get("env", {}))
    # In place of the step that restores the ledger from GitHub.
    for name in "entries.json", "commands.json":
        (root / "checkout/.night" / name).write_text("[]")
    night = "cd /checkout; export GITHUB_SERVER_URL=https://host.example GITHUB_REPOSITORY=a/b"
    night += " ARENA_MAX_TIME=1m ARENA_URL=https://host.example/arena"
    run_inside(root, "root", f"{night}; botarena match rusher kiter --sandbox native --home /tmp/h")
    for step in "play", "site":
        run_inside(root, "root", f"{night}; python3 .github/arena/night.py {step}")
    assert (root / "checkout/public/try.html").exists()
