"""The tests of the threaded code, run again against a build with ThreadSanitizer."""

import os
import subprocess
import sys

from harness import ROOT

THREADED = """ladder/test_tournament ladder/test_slow_bots ladder/test_fetch cluster/test_shards
cluster/test_remotes home/test_erasing web/test_server web/test_server_trouble web/test_try
web/test_pasting web/test_mcp"""
# These need a browser, or leave less disk or address space than the sanitizer takes.
LEFT_OUT = "disk", "phone", "visitor", "static_site", "player", "memory"


def test_thread_sanitizer_finds_no_race(tmp_path):
    options = "-DCMAKE_C_COMPILER=clang", "-DBOTARENA_SANITIZE_THREADS=ON"
    subprocess.run([ROOT / "scripts/build", "build/threads", *options], check=True)
    tmp_path.chmod(0o777)
    environment = os.environ | {
        "BOTARENA_TEST_BUILD": str(ROOT / "build/threads"),
        "TSAN_OPTIONS": f"ignore_noninstrumented_modules=1:log_path={tmp_path}/race",
    }
    files = [ROOT / f"tests/e2e/{name}.py" for name in THREADED.split()]
    chosen = "-m", "not soak", "-k", f"not ({' or '.join(LEFT_OUT)})"
    command = sys.executable, "-Bm", "pytest", "-n3", *chosen, *files
    tests = subprocess.run(command, env=environment)
    assert [report.read_text() for report in tmp_path.iterdir()] == []
    assert tests.returncode == 0
