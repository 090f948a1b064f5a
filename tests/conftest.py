"""The tests run an installed copy of the sanitized build, which any user can read."""

import functools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from browser import Browser, start_chromium
from gitserver import GitServer, make_certificates
from harness import BUILD, ORDINARY_USER, Arena


# A background job inherits SIGINT as ignored, and would pass that on to the program under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """An emulated machine is slow, and the product has one only on x86-64. Root is sampled."""
    for item in items:
        emulated = "microvm:emulated" in item.name and "test_microvm" not in item.nodeid
        if emulated or item.path.parent.name == "soak":
            item.add_marker("soak")
    as_root = [
        item for item in items if "either_arena" in item.fixturenames and "[root" in item.name
    ]
    for number, item in enumerate(as_root):
        if number % 3:
            item.add_marker("soak")
    if os.uname().machine != "x86_64":
        items[:] = [item for item in items if "microvm" not in item.nodeid]


@pytest.fixture(scope="session")
def kernel_setting():
    """On Ubuntu only root can read a kernel, so the tests boot a copy."""
    kernels = sorted(Path("/boot").glob("vmlinuz-*"))
    if not kernels or any(kernel.stat().st_mode & 0o004 for kernel in kernels):
        yield {}
        return
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        copy = Path(folder, "boot", kernels[-1].name)
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        copy.parent.mkdir()
        subprocess.run([*as_root, "install", "--mode=644", kernels[-1], copy], check=True)
        Path(folder, "lib").symlink_to("/lib")
        yield {"BOTARENA_KERNEL": str(copy)}


@pytest.fixture(scope="session")
def prefix():
    with tempfile.TemporaryDirectory(prefix="botarena test ") as folder:
        os.chmod(folder, 0o755)
        subprocess.run(
            ["cmake", "--install", BUILD, "--prefix", folder],
            check=True,
            capture_output=True,
            umask=0o022,
        )
        yield Path(folder)


@pytest.fixture
def make_arena(prefix, kernel_setting):
    arenas = []

    def make(user=None):
        folder = Path(tempfile.mkdtemp(prefix="arena-"))
        folder.chmod(0o755)
        if user:
            os.chown(folder, user, user)
        arenas.append(Arena(prefix / "bin/botarena", folder, user))
        arenas[-1].environment.update(kernel_setting)
        return arenas[-1]

    yield make
    for arena in arenas:
        arena.end_processes()
        shutil.rmtree(arena.folder, ignore_errors=True)  # helpers remove their own files too


@pytest.fixture
def arena(make_arena):
    return make_arena()


@pytest.fixture
def user_arena(make_arena):
    return make_arena(ORDINARY_USER if os.geteuid() == 0 else None)


@pytest.fixture
def root_arena(make_arena):
    if os.geteuid() != 0:
        assert not os.environ.get("CI"), "CI must run as root, to test both"
        pytest.skip("needs root")
    return make_arena()


@pytest.fixture(params=["root", "user"])
def either_arena(request):
    return request.getfixturevalue(f"{request.param}_arena")


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    make_certificates(folder)
    return folder


@pytest.fixture
def github(arena, certificates):
    """A stand-in for GitHub, on loopback."""
    server = GitServer(arena.folder / "served", certificates)
    yield server
    server.stop()


@pytest.fixture(scope="session")
def chromium():
    driver = start_chromium()
    yield driver
    driver.quit()


@pytest.fixture
def browser(chromium):
    """A blank page. The test fails if it leaves an error in the console."""
    page = Browser(chromium)
    yield page
    errors = page.errors()
    page.open("about:blank")  # or a fight would play on beside the next tests
    assert errors == []


@pytest.fixture
def busy_loops(arena):
    """Eight of them, on the two cores that the match is then held to."""
    usable = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(usable)[:2])
    # Or it would split one loop's share of the cores with every other test that is running.
    arena.start = functools.partial(arena.start, start_new_session=True)
    for _ in range(8):
        # Each in a session of its own, or the scheduler would treat the eight as one.
        loop = ["timeout", "--foreground", "100", "sh", "-c", "while kill -0 $PPID; do :; done"]
        arena.processes.append(subprocess.Popen(loop, start_new_session=True))
    yield
    os.sched_setaffinity(0, usable)
