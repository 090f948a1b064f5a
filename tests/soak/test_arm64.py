"""Debian for arm64, with its own kernel and compiler, in a machine that QEMU emulates.

The machine has no network or disk. Its whole root is the kernel's initial archive, and it reports
over its console. Making the root needs a mirror, and must be done as root.
"""

import base64
import os
import re
import shutil
import subprocess

import pytest

from debian_root import host_mirror
from harness import ROOT, read_replay

PACKAGES = """linux-image-cloud-arm64 base-passwd mount libcmocka-dev python3-pytest python3-psutil
python3-pytest-xdist python3-jsonschema python3-selenium""".split()
FIGHTS = {
    "standard": ("skirmisher", "dodger"),
    "brawl": ("flanker", "wanderer"),
    "hill": ("solver", "reader"),
}
# A jail cannot pivot_root away from the initial root, so a bind mount of that root replaces it.
INIT = """#!/bin/sh -e
export PATH=/usr/sbin:/usr/bin
mount --bind / /mnt && cd /mnt && mount --move . /
exec chroot . sh /trial
"""
# The packages are only unpacked, so the first lines do the work of their installation scripts.
TRIAL = """
mount -t proc proc /proc && mount -t sysfs sys /sys && mount -t devtmpfs dev /dev
mkdir /dev/shm && chmod 1777 /dev/shm
cp /usr/share/base-passwd/passwd.master /etc/passwd && ldconfig
python3 -m compileall -q -j0 /usr/lib/python3.*
python3 -c 'import fcntl, socket, struct
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sh22x", b"lo", 1))'  # SIOCSIFFLAGS, IFF_UP

export BOTARENA_HOME=/tmp/home BOTARENA_TEST_BUILD=/source/build
export PATH=$PATH:/source/build/bin CC=gcc LANG=C.UTF-8 TERM=dumb
step() { name=$1; shift; "$@"; echo "STEP $name: $?"; }
cd /source
uname -a
step configure cmake -B build -G Ninja -DBOTARENA_WERROR=ON -DBOTARENA_TESTS=ON
step build ninja -C build -k 0
step unit-tests ctest --test-dir build --output-on-failure --parallel 2
step doctor botarena doctor
step verify botarena verify /replays/*.gz
while read -r rules a b; do
    step "$rules" botarena match "$a" "$b" --rules "$rules" --seed 3 --replay fight.gz
    echo "REPLAY $rules: $(base64 -w0 fight.gz)"
done </replays/fights
step containment python3 -B -m pytest -n 2 --tb=short tests/e2e/sandbox/test_containment.py \\
    -k '(native or landlock) and not runc and not gvisor'
step kit python3 -B -m pytest -n 2 --tb=short tests/e2e/authoring/test_kit.py -k "bit or real_match"
echo o >/proc/sysrq-trigger
sleep 60
"""


def unpack_debian(root):
    groups = (ROOT / "scripts/install-packages").read_text()
    for_building = re.search(r'\[build\]="(.*?)"', groups, re.S)
    packages = "?essential", *PACKAGES, *for_building[1].split()
    merge_usr = 'for d in bin sbin lib; do mkdir -p "$1/usr/$d"; ln -s "usr/$d" "$1/$d"; done'
    flags = "--variant=extract", "--architectures=arm64", f"--setup-hook={merge_usr}"
    wanted = [f"--include={package}" for package in packages]
    subprocess.run(["mmdebstrap", *flags, *wanted, "bookworm", root, host_mirror()], check=True)


def boot(root):
    """Yields the lines of the machine's console until it turns itself off."""
    (kernel,) = root.glob("boot/vmlinuz-*")
    archive = root.with_suffix(".cpio")
    packing = f"find . | cpio --create --format=newc --quiet >'{archive}'"
    subprocess.run(packing, shell=True, cwd=root, check=True)
    command = "timeout 2h qemu-system-aarch64 -machine virt -cpu cortex-a57 -m 6G -nic none"
    command += f" -nographic -monitor none -no-reboot -smp {min(len(os.sched_getaffinity(0)), 8)}"
    settings = "quiet panic=-1 mitigations=off"  # the mitigations only slow an emulated processor
    command = *command.split(), "-kernel", kernel, "-initrd", archive, "-append", settings
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, errors="replace"
    ) as machine:
        yield from machine.stdout
    archive.unlink()


@pytest.fixture
def root(tmp_path):
    unpack_debian(tmp_path / "root")
    subprocess.run(["git", "clone", "--no-hardlinks", ROOT, tmp_path / "root/source"], check=True)
    for name, script in ("init", INIT), ("trial", TRIAL):
        (tmp_path / "root" / name).write_text(script)
        (tmp_path / "root" / name).chmod(0o755)
    for name in "mnt", "replays":
        (tmp_path / "root" / name).mkdir(exist_ok=True)
    yield tmp_path / "root"
    shutil.rmtree(tmp_path / "root")


def test_arm64_builds_contains_bots_and_shares_replays_with_this_machine(root, arena):
    for rules, bots in FIGHTS.items():
        flags = "--rules", rules, "--seed=3", "--replay", root / f"replays/{rules}.gz"
        arena.run("match", *bots, *flags)
    fights = [f"{rules} {a} {b}\n" for rules, (a, b) in FIGHTS.items()]
    (root / "replays/fights").write_text("".join(fights))

    console = ""
    for line in boot(root):
        print(line.rstrip()[:200], flush=True)
        console += line
    assert re.search(r"^Linux .* aarch64 ", console, re.M)
    steps = "configure", "build", "unit-tests", "doctor", "verify", *FIGHTS, "containment", "kit"
    assert dict(re.findall(r"STEP (\S+): (\d+)", console)) == dict.fromkeys(steps, "0")
    for rules in FIGHTS:
        theirs = base64.b64decode(re.search(rf"REPLAY {rules}: (\S+)", console)[1])
        arena.run("verify", arena.write("theirs.gz", theirs))
        assert read_replay(arena.folder / "theirs.gz")["result"]["reason"] != "forfeit"
