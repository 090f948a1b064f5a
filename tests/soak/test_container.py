"""The Containerfile, under podman's default restrictions. It needs root, and a mirror."""

import json
import subprocess
import tempfile
from pathlib import Path

import psutil
import pytest

from debian_root import bootstrap
from harness import ROOT, deciding, process_status, wait_for

REQUEST = """
import sys, urllib.request
body = sys.argv[2].encode() or None
print(urllib.request.urlopen("http://127.0.0.1:8080" + sys.argv[1], body).read().decode())
"""


@pytest.fixture
def podman():
    """With a store of its own, and a base image that no registry gave."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def run(*arguments):
            store = "--root", folder / "store", "--runroot", folder / "run"
            return subprocess.check_output(["podman", *store, *arguments], text=True).strip()

        bootstrap(folder / "root", "trixie")
        subprocess.run(["tar", "-C", folder / "root", "-cf", folder / "base.tar", "."], check=True)
        run("import", folder / "base.tar", "localhost/base")
        yield run
        run("rm", "--all", "--force")


class Container:
    """It has no network but its own loopback, which the requests enter."""

    def __init__(self, podman):
        # Lower than podman's own, which root cannot set on every machine.
        limits = "--ulimit=nofile=1024:1024", "--ulimit=nproc=1024:1024"
        flags = "--detach", "--network=none", "--volume=home:/arena", *limits
        self.id = podman("run", *flags, "botarena")
        self.pid = podman("inspect", "--format={{.State.Pid}}", self.id)
        wait_for(lambda: self.request("/healthz", check=False), 120)

    def request(self, path, body="", check=True):
        command = ["nsenter", "--net", "--target", self.pid, "/usr/bin/python3", "-c", REQUEST]
        return subprocess.run([*command, path, body], capture_output=True, check=check).stdout

    def finish(self, path, **body):
        job = json.loads(self.request(path, json.dumps(body)))

        def ended():
            now = json.loads(self.request(f"/api/jobs/{job['id']}"))
            return now["state"] in ("done", "failed") and now

        return wait_for(ended, 120)


def test_the_image_serves_the_demo_and_keeps_it_in_a_volume(podman):
    base = "--build-arg=BASE=localhost/base"
    podman("build", base, "--network=host", "--file", ROOT / "Containerfile", "-t=botarena", ROOT)
    print("the image, in bytes:", podman("image", "inspect", "--format={{.Size}}", "botarena"))

    first = Container(podman)
    status = process_status(psutil.Process(int(first.pid)))
    assert status["Seccomp"] == "2" and "0" not in status["Uid"].split()
    assert b"rusher" in first.request("/") and b"<textarea" in first.request("/try")
    job = first.finish("/try", code=deciding("state.tick == 1 and open('/arena/ledger.db')"))
    assert job["state"] == "done" and job["matches"] and "PermissionError" in job["report"]
    match = json.loads(podman("exec", first.id, "botarena", "match", "rusher", "idle", "--json"))
    assert (match["sandbox"], match["winner"]) == ("landlock", "a")
    assert "http://127.0.0.1:8080 and this machine's other addresses" in podman("logs", first.id)
    podman("stop", first.id)
    assert podman("inspect", "--format={{.State.ExitCode}}", first.id) != "137", "it was killed"

    second = Container(podman)
    assert json.loads(second.request(f"/api/matches/{match['id']}"))["id"] == match["id"]
