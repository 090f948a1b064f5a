"""The virtual machine, under emulation, and under KVM too where this machine has that."""

import os
import re
import shutil
import signal
from pathlib import Path

import psutil
import pytest

from containment import check_contained
from harness import (
    EMULATED,
    HAS_KVM,
    MACHINES,
    gone,
    process_status,
    read_replay,
    sampled,
    wait_for,
)


def caches(arena):
    return list(arena.folder.glob("botarena-machines-*/*"))


@pytest.mark.soak
@pytest.mark.parametrize("sandbox", MACHINES)
def test_doctor_proves_it(arena, sandbox):
    (report,) = arena.json("doctor", "--sandbox", sandbox)["sandboxes"]
    assert report["works"] and len(report["blocked"]) == 9


@pytest.mark.soak
@pytest.mark.parametrize("sandbox", MACHINES)
def test_it_gives_the_same_match_as_native(arena, sandbox):
    match = "match", "wanderer", "dodger", "--seed", 3, *arena.rules(tick_ms=3000, load_ms=60_000)
    native, inside = (arena.json(*match, "--sandbox", name) for name in ("native", sandbox))
    assert inside["sandbox"] == sandbox
    assert read_replay(inside["replay"]) == read_replay(native["replay"])


@pytest.mark.parametrize("name", sampled(["loop in C", "memory"]))
@pytest.mark.parametrize("sandbox", MACHINES)
def test_a_sample_of_misbehaving_bots_is_contained(arena, user_arena, sandbox, name):
    check_contained(user_arena if sandbox == EMULATED else arena, sandbox, name)


@pytest.mark.soak
@pytest.mark.parametrize("sandbox", MACHINES)
def test_qemu_is_confined_and_does_not_outlive_a_killed_botarena(arena, sandbox):
    process, machines = arena.start_slow_match("--sandbox", sandbox, seconds=90)
    for machine in machines:
        status, inside = process_status(machine), Path(f"/proc/{machine.pid}")
        assert "0" not in f"{status['Uid']} {status['Gid']} {status['Groups']}".split()
        assert (status["NoNewPrivs"], int(status["CapPrm"], 16)) == ("1", 0)
        assert set(os.listdir(inside / "root")) <= {"boot", "dev", "lib", "lib64", "tmp", "usr"}
        assert os.readlink(inside / "ns/net") != os.readlink("/proc/self/ns/net")
        assert re.search(r"Max address space +\d+ +\d+", (inside / "limits").read_text())
    family = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    wait_for(lambda: all(gone(member.pid) for member in family))


@pytest.mark.soak
def test_a_machine_killed_from_outside_blames_no_bot(arena):
    process, machines = arena.start_slow_match("--sandbox", EMULATED, seconds=90)
    machines[0].kill()
    assert process.wait() == 3 and arena.json("matches")["total"] == 0
    assert "is for tests, and is no security boundary" in process.stderr.read()


def test_the_guests_files_are_kept_until_one_of_them_changes(arena, prefix):
    copy = shutil.copytree(prefix, arena.folder / "copy")
    arena.program = copy / "bin/botarena"

    def start():
        process, _ = arena.start_slow_match("--sandbox", EMULATED)
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        wait_for(lambda: all(gone(member.pid) for member in family))
        return [(cache.name, cache.stat().st_ctime_ns) for cache in caches(arena)]

    first = start()
    assert len(first) == 1 and start() == first
    with open(copy / "libexec/botarena/botarena-worker", "ab") as worker:
        worker.write(b"\0")
    (remade,) = start()
    assert remade[0] != first[0][0]


def test_without_kvm_it_gives_the_remedy_and_does_not_emulate(arena):
    hidden = ["bwrap", "--dev-bind", "/", "/", "--dev", "/dev"] if HAS_KVM else []
    match = "match", "idle", "idle", "--sandbox", "microvm"
    message = arena.error(*match, status=3, before=hidden)
    assert re.search("it needs KVM.*group kvm.*choose gvisor", message, re.DOTALL)
    assert caches(arena) == []


def test_a_kernel_that_is_not_there_is_named(arena):
    arena.environment["BOTARENA_KERNEL"] = "/nowhere/vmlinuz-6"
    message = arena.error("match", "idle", "idle", "--sandbox", EMULATED, status=3)
    assert "cannot read the kernel /nowhere/vmlinuz-6" in message
