"""The README's commands and the package, each in a minimal Debian. It needs root, and a mirror."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from debian_root import bootstrap
from harness import ROOT

# pivot_root and not chroot, in which the kernel refuses user namespaces.
ENTER = """
mount --make-rprivate / && mount --bind "$0" "$0" && cd "$0"
mount -t proc proc proc && mount --rbind /sys sys && mount --rbind /dev dev
pivot_root . mnt && umount --lazy /mnt
env -i PATH=/usr/sbin:/usr/bin su --login "$1" --command "set -e; $2"
exit  # this shell stays as process 1, to reap orphans
"""


def run_inside(root, user, script):
    command = ["unshare", "--mount", "--pid", "--fork", "sh", "-ec", ENTER, root, user, script]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL)


def bootstrap_with_player(root, release):
    bootstrap(root, release, "sudo")
    (root / "etc/sudoers.d/player").write_text("player ALL=(ALL) NOPASSWD: ALL\n")
    run_inside(root, "root", "useradd --create-home player")


@pytest.mark.parametrize("release", ["bookworm", "trixie"], ids=["Debian 12", "Debian 13"])
def test_a_clone_builds_and_tests_and_its_package_works_without_it(release):
    with tempfile.TemporaryDirectory() as folder:
        builder, user = Path(folder, "builder"), Path(folder, "user")
        bootstrap_with_player(builder, release)
        subprocess.run(["cp", "--archive", builder, user], check=True)
        subprocess.run(
            ["git", "clone", "--no-hardlinks", ROOT, builder / "home/player/botarena"], check=True
        )
        run_inside(builder, "root", "chown -R player: /home/player")
        run_inside(builder, "player", "cd botarena; scripts/run match rusher kiter --json > ../out")
        assert (builder / "home/player/out").read_text().startswith('{"id"')
        run_inside(builder, "player", TEST_AND_PACK)

        (package,) = builder.glob("home/player/botarena/build/botarena_*.deb")
        shutil.copy(package, user / "botarena.deb")
        run_inside(
            user,
            "root",
            "apt-get update; apt-get install -y --no-install-recommends /botarena.deb runsc",
        )
        run_inside(user, "player", USE_PACKAGE)


TEST_AND_PACK = "cd botarena; BOTARENA_WERROR=ON scripts/test; cd build; cpack"

USE_PACKAGE = """
botarena match rusher kiter --sandbox native --replay fight.gz
botarena doctor --sandbox gvisor
botarena match rusher kiter --sandbox gvisor
botarena export fight.gz -o fight.gif
botarena serve --listen 127.0.0.1:0 > announced & server=$!
for _ in $(seq 100); do grep -q http announced && break; sleep 0.1; done
port=$(grep -oP ':\\K[0-9]+' announced)
bash -c "exec 3<>/dev/tcp/127.0.0.1/$port
printf 'GET /matches HTTP/1.0\\r\\n\\r\\n' >&3; grep rusher <&3"
kill $server
"""
