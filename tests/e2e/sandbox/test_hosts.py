"""Sandboxes seen from the host: who workers are, what is left behind, and hosts that deny them."""

import fcntl
import json
import os
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from harness import ORDINARY_USER, ROOT, SANDBOXES, gone, process_status, wait_for

NO_NAMESPACES = ["bwrap", "--dev-bind", "/", "/", "--unshare-user", "--disable-userns"]


def container_ids(arena):
    return [path.name for path in arena.folder.glob("botarena-containers-*/*/botarena-*")]


def assert_no_trace(arena, family, ids):
    wait_for(lambda: all(gone(member.pid) for member in family))
    assert list(arena.folder.glob("botarena-containers-*/*")) == []
    assert str(arena.folder) not in Path("/proc/self/mountinfo").read_text()
    # Unlike glob, walk bears with the cgroups of other tests, which come and go meanwhile.
    assert not [path for path, _, _ in os.walk("/sys/fs/cgroup") if os.path.basename(path) in ids]


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_worker_is_not_root_and_has_no_privileges(either_arena, sandbox):
    process, workers = either_arena.start_slow_match("--sandbox", sandbox)
    for worker in workers:
        status = process_status(worker)
        assert "0" not in f"{status['Uid']} {status['Gid']} {status['Groups']}".split()
        assert os.getsid(worker.pid) != os.getsid(process.pid)
        assert status["NoNewPrivs"] == "1"
        # gVisor's kernel keeps the right to trace its guest, inside its own user namespace.
        assert int(status["CapPrm"], 16) == 0 or sandbox == "gvisor"


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_nothing_is_left_however_botarena_ends(either_arena, sandbox, ending):
    rules = either_arena.rules(max_ticks=1, tick_ms=100_000)
    process, _ = either_arena.start_slow_match(
        "--sandbox", sandbox, *rules, seconds=90 if ending else 1.5
    )
    family, ids = psutil.Process(process.pid).children(recursive=True), container_ids(either_arena)
    if ending:
        process.send_signal(ending)
    assert process.wait() == -(ending or 0)
    assert_no_trace(either_arena, family, ids)
    assert either_arena.json("matches")["total"] == (0 if ending else 1)


@pytest.mark.parametrize("sandbox", ["oci:runc", "gvisor"])
def test_the_next_run_clears_containers_whose_launcher_was_killed(either_arena, sandbox):
    process, _ = either_arena.start_slow_match("--sandbox", sandbox)
    family, ids = psutil.Process(process.pid).children(recursive=True), container_ids(either_arena)
    process.send_signal(signal.SIGSTOP)  # or it would have one wall cleared as the other died
    for launcher in psutil.Process(process.pid).children():
        launcher.kill()
    process.send_signal(signal.SIGCONT)
    assert process.wait() == 3 and len(ids) == 2 and container_ids(either_arena) == ids
    either_arena.run("match", "rusher", "idle", "--sandbox", sandbox)
    assert_no_trace(either_arena, family, ids)


@pytest.mark.parametrize("victim", ["worker", "launcher"])
@pytest.mark.parametrize("sandbox", SANDBOXES[:3])
def test_a_kill_from_outside_voids_the_match(arena, sandbox, victim):
    process, workers = arena.start_slow_match("--sandbox", sandbox)
    (workers[0] if victim == "worker" else workers[0].parent()).kill()
    assert process.wait() == 3 and "void" in process.stderr.read()
    assert arena.json("matches")["total"] == 0
    arena.run("match", "rusher", "idle", "--sandbox", sandbox)


@pytest.fixture
def denied(make_arena):
    return make_arena(ORDINARY_USER if os.geteuid() == 0 else None)


def test_auto_falls_back_to_landlock_where_namespaces_are_denied(denied):
    run = denied.run("match", "rusher", "idle", "--json", before=NO_NAMESPACES)
    assert json.loads(run.stdout)["sandbox"] == "landlock"
    assert "notice: using the landlock sandbox" in run.stderr
    arguments = "match", "rusher", "idle", "--sandbox", "native"
    assert "apparmor_parser" in denied.error(*arguments, status=3, before=NO_NAMESPACES)


def test_without_any_sandbox_no_bot_runs(denied):
    denied.environment["BOTARENA_LANDLOCK_ABI"] = "0"
    message = denied.error("match", "rusher", "idle", status=3, before=NO_NAMESPACES)
    assert "no sandbox works here" in message and "lsm=" in message
    assert denied.json("doctor", status=3, before=NO_NAMESPACES)["auto"] is None


def test_a_missing_or_failing_runtime_is_the_hosts_failure(arena):
    match = "match", "idle", "idle", "--sandbox"
    assert "nothing-here is not installed" in arena.error(*match, "oci:nothing-here", status=3)
    (report,) = arena.json("doctor", "--sandbox", "oci:nothing-here", status=3)["sandboxes"]
    assert report["remedy"].startswith("Install")
    assert "false failed" in arena.error(*match, "oci:false", status=3)


def test_doctor_proves_each_sandbox(either_arena):
    report = either_arena.json("doctor")
    assert report["auto"] == "native"
    assert [sandbox["name"] for sandbox in report["sandboxes"]] == SANDBOXES
    for sandbox in report["sandboxes"]:
        assert sandbox["works"] and len(sandbox["blocked"]) == 9 and sandbox["start_ms"] > 0


def test_doctor_proves_nothing_with_a_probe_that_fails_for_another_cause(arena):
    folder = arena.folder / os.fsdecode(b"\xff")  # the probe would be given another path
    folder.mkdir()
    arena.environment["TMPDIR"] = str(folder)
    (report,) = arena.json("doctor", "--sandbox", "landlock", status=3)["sandboxes"]
    assert not report["works"] and "TMPDIR" in report["problem"]


def test_the_doctors_probes_tell_a_refusal_from_any_other_failure(arena):
    arena.write("targets.py", "FOLDER, PORT, PID = '/dev/null', 'no number', 2**22 + 1")
    script = "import probe; print(*map(probe.attempt, ['network', 'read', 'signal', 'process']))"
    environment = {"PYTHONPATH": f"{arena.folder}:{ROOT}/arena/doctor"}
    found = subprocess.check_output(["/usr/bin/python3", "-B", "-c", script], env=environment)
    assert found.split() == [b"untested"] * 3 + [b"open"]


def test_doctor_gives_the_remedy_with_a_profile_for_this_worker(denied, prefix):
    text = denied.run("doctor", before=NO_NAMESPACES).stdout
    profile = prefix / "share/botarena/apparmor/botarena"
    assert "auto uses landlock" in text and str(profile) in text
    assert f'"{prefix}/libexec/botarena/botarena-worker"' in profile.read_text()


def test_a_runtime_that_fails_is_not_blamed_on_namespaces_that_work(arena):
    (arena.folder / arena.write("bin/runsc", "#!/bin/sh\nexit 1\n")).chmod(0o755)
    arena.environment["PATH"] = f"{arena.folder}/bin"
    said = arena.run("doctor", "--sandbox=gvisor", status=3).stdout
    assert "user namespaces work" in said and "apparmor" not in said and "apt install" not in said


def test_a_state_folder_that_others_can_lock_is_refused_without_waiting(arena):
    arena.run("match", "idle", "idle", "--sandbox=gvisor", *arena.rules(max_ticks=1))
    folder = arena.folder / f"botarena-containers-{os.geteuid()}"
    folder.mkdir(exist_ok=True)
    folder.chmod(0o755)
    held = os.open(folder, os.O_RDONLY)
    fcntl.flock(held, fcntl.LOCK_EX)
    said = arena.error("match", "idle", "idle", "--sandbox=gvisor", status=3)
    os.close(held)
    assert "not a private folder" in said
