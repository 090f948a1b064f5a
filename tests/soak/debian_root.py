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


def unpack_package(folder, release, name):
    """One package of any release, without what it depends on. The machine's apt is left as is."""
    (folder / "lists/partial").mkdir(parents=True)
    (folder / "sources.list").write_text(f"deb {host_mirror()} {release} main\n")
    settings = {
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": folder / "lists",
        "Dir::State::Status": "/dev/null",
        "Dir::Cache": folder,
    }
    apt = ["apt-get", "-qq", *(f"--option={key}={value}" for key, value in settings.items())]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "download", name], cwd=folder, check=True)
    subprocess.run(["dpkg-deb", "--extract", *folder.glob("*.deb"), folder], check=True)
