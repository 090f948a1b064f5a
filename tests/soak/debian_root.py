"""A minimal Debian, from the mirror that this machine uses. It needs root."""

import shutil
import subprocess
from pathlib import Path


def host_mirror():
    wanted = ["Origin: Debian", "Label: Debian", "Identifier: Packages"]
    listing = ["apt-get", "indextargets", "--format", "$(REPO_URI)", *wanted]
    return subprocess.check_output(listing, text=True).split()[0]


def bootstrap(root, release, *packages):
    flags = "--variant=minbase", "--include=" + ",".join(["ca-certificates", *packages])
    subprocess.run(["debootstrap", *flags, release, root, host_mirror()], check=True)
    for path in "etc/hosts", "etc/ssl/certs/ca-certificates.crt":  # to reach the mirror as we do
        shutil.copy(Path("/", path), root / path)
    shutil.copytree(
        "/usr/local/share/ca-certificates",
        root / "usr/local/share/ca-certificates",
        dirs_exist_ok=True,
    )
