"""The tests of the sandbox, under the runsc of each Debian that is supported."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from debian_root import unpack_package
from harness import ROOT


@pytest.mark.parametrize("release", ["bookworm", "trixie"], ids=["Debian 12", "Debian 13"])
def test_gvisor_contains_and_times_bots(release):
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        unpack_package(Path(folder), release, "runsc")
        subprocess.run([f"{folder}/usr/bin/runsc", "--version"], check=True)
        chosen = "(gvisor or runsc or wall) and not emulated"
        tests = "tests/e2e", *ROOT.glob("tests/soak/test_*_root.py"), "tests/soak/test_real_time.py"
        subprocess.run(
            [sys.executable, "-B", "-m", "pytest", "--numprocesses=2", *tests, "-k", chosen],
            cwd=ROOT,
            env=os.environ | {"BOTARENA_TEST_PATH": f"{folder}/usr/bin:/usr/bin:/bin"},
            check=True,
        )
