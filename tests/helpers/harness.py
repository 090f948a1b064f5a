"""Runs the real program in a folder of its own."""

import contextlib
import fcntl
import gzip
import json
import os
import select
import sqlite3
import struct
import subprocess
import termios
import textwrap
import time
from pathlib import Path

import psutil
import pytest

from schemas import validate_output

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BOTARENA_TEST_BUILD", ROOT / "build/sanitized"))
PATH = os.environ.get("BOTARENA_TEST_PATH", "/usr/bin:/bin")  # such as with another runsc first
FIXTURES = ROOT / "tests/fixtures"
EXAMPLES = sorted(path.parent.name for path in ROOT.glob("bots-examples/*/bot.py"))
ORDINARY_USER = 23456
SANITIZER_EXIT = 99
# How much of a stack ASan keeps for each allocation. Raise it to see where a leak came from.
ALLOCATION_FRAMES = os.environ.get("BOTARENA_TEST_FRAMES", 0)
SANDBOXES = ["native", "landlock", "oci:runc", "gvisor"]
EMULATED = "microvm:emulated"
HAS_KVM = os.access("/dev/kvm", os.R_OK | os.W_OK) and bool(
    {"vmx", "svm"} & set(Path("/proc/cpuinfo").read_text().split())
)
MACHINES = [EMULATED, "microvm"] if HAS_KVM else [EMULATED]
IDLE = 'def decide(state, memory):\n    return {"type": "idle"}, memory\n'


def deciding(body, top=""):
    """A bot whose decide runs this body, from line 2 if there is no top, and then idles."""
    lines = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    head = textwrap.dedent(top).strip("\n") + "\n" if top else ""
    return f'{head}def decide(state, memory):\n{lines}\n    return {{"type": "idle"}}, memory\n'


def read_replay(path):
    return json.loads(gzip.decompress(Path(path).read_bytes()))


def notes(replay, kind, side="a"):
    """One side's faults, warnings or logs, each with its tick; loading is tick -1."""
    ticks = enumerate([replay.get("load", {}), *replay["ticks"]], -1)
    return [
        {**note, "tick": number}
        for number, tick in ticks
        for note in tick.get(kind, [])
        if note["bot"] == side
    ]


def printed(replay, side="a"):
    return "".join(log["text"] for log in notes(replay, "logs", side))


def wait_for(condition, seconds=60):
    """It asks ever more seldom, since asking takes a core from what it waits for."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, "waited in vain"
        time.sleep(min(0.01 + waited / 5, 0.2))
    return value


def sampled(cases, step=None):
    """Parameters of which scripts/test runs the first, or one in every so many. The soak has the
    rest."""
    return [
        pytest.param(*parts, marks=[pytest.mark.soak] * bool(number % step if step else number))
        for number, case in enumerate(cases)
        for parts in [case if isinstance(case, tuple) else [case]]
    ]


class Arena:
    def __init__(self, program, folder, user=None):
        self.program, self.folder, self.user = program, folder, user
        self.home = folder / "home"
        self.processes = []
        self.environment = {
            "PATH": PATH,
            "BOTARENA_HOME": str(self.home),
            "TMPDIR": str(folder),
            "ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}:malloc_context_size={ALLOCATION_FRAMES}"
            ":quarantine_size_mb=8",  # the default of 256 spends most of a short command on faults
            "UBSAN_OPTIONS": f"exitcode={SANITIZER_EXIT}",
            "TSAN_OPTIONS": os.environ.get("TSAN_OPTIONS", ""),
            "G_DEBUG": "fatal-warnings",
            "G_SLICE": "always-malloc",
        }

    def start(self, *arguments, before=(), **options):
        identity = dict(user=self.user, group=self.user, extra_groups=[]) if self.user else {}
        defaults = dict(
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        command = [*before, self.program, *map(str, arguments)]
        self.processes.append(subprocess.Popen(command, **{**defaults, **identity, **options}))
        return self.processes[-1]

    def end_processes(self):
        for process in self.processes:
            process.kill()
            process.wait()

    def run(self, *arguments, status=0, **options):
        process = self.start(*arguments, **options)
        stdout, stderr = process.communicate(timeout=200)
        assert process.returncode == status, f"{stdout}\n{stderr}"
        return subprocess.CompletedProcess(arguments, status, stdout, stderr)

    def json(self, *arguments, **options):
        document = json.loads(self.run(*arguments, "--json", **options).stdout)
        validate_output(arguments, document)
        return document

    def error(self, *arguments, status=1, **options):
        return self.run(*arguments, status=status, **options).stderr

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def bot(self, source, name="mine", files=()):
        for file, content in {"bot.py": source, **dict(files)}.items():
            self.write(f"{name}/{file}", content)
        return self.folder / name

    def rules(self, **rules):
        return "--rules", self.write("rules.json", json.dumps(rules))

    def play(self, source, opponent="idle", *flags, files=(), **rules):
        """Play this source as side A, for three ticks by default, and give the replay."""
        bot = self.bot(source, files=files)
        rules = self.rules(**{"max_ticks": 3, **rules})
        return read_replay(self.json("match", bot, opponent, *rules, *flags)["replay"])

    def sql(self, statement, *values):
        with contextlib.closing(sqlite3.connect(self.home / "ledger.db", timeout=30)) as ledger:
            with ledger:
                return ledger.execute(statement, values).fetchall()

    def sql_script(self, script):
        with contextlib.closing(sqlite3.connect(self.home / "ledger.db", timeout=30)) as ledger:
            ledger.executescript(script)

    def start_slow_match(self, *flags, seconds=0.02):
        """Start a long match, and give its process and its workers once they are confined."""
        bot = self.bot(deciding(f"time.sleep({seconds})", "import time"))
        process = self.start("match", bot, bot, *flags)

        def workers():
            assert process.poll() is None, process.communicate()
            leaves = [
                member
                for member in psutil.Process(process.pid).children(recursive=True)
                if is_worker(member)
            ]
            return len(leaves) == 2 and leaves

        return process, wait_for(workers)


def gone(pid):
    """A zombie counts: where process 1 reaps nobody, it stays for ever."""
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def process_status(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return {key: value.strip() for key, _, value in (line.partition(":") for line in lines)}


def is_wall(process):
    return process.cmdline()[:1] in (["runsc-sandbox"], ["/usr/bin/qemu-system-x86_64"])


def is_worker(process):
    """A confined worker, or the wall that runs one."""
    try:
        status = process_status(process)
        # For a moment after their fork, gVisor's own children look like it.
        named = status["Name"] == "botarena-worker" or (
            is_wall(process) and process.parent().name().startswith("botarena")
        )
        parent_filters = process_status(process.parent())["Seccomp_filters"]
        return named and status["Seccomp_filters"] != parent_filters
    except (OSError, psutil.Error, AttributeError):
        return False


class Terminal:
    """The other end of a program's terminal."""

    def __init__(self, process, master):
        self.process, self.master, self.seen = process, master, b""

    def press(self, keys):
        os.write(self.master, keys.encode())

    def read_until(self, words):
        """Give all that was shown since the last call, up to these words."""
        while words.encode() not in self.seen:
            assert select.select([self.master], [], [], 30)[0], self.seen[-2000:]
            self.seen += os.read(self.master, 1 << 16)
        before, _, self.seen = self.seen.partition(words.encode())
        return before.decode() + words


@contextlib.contextmanager
def on_terminal(arena, *arguments):
    master, slave = os.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 30, 100, 0, 0))
    try:
        process = arena.start(
            *arguments, stdin=slave, stdout=slave, stderr=slave, before=["setsid", "--ctty"]
        )
        yield Terminal(process, master)
    finally:
        os.close(master)
        os.close(slave)


HOSTILE_NAME = "</script><img src=x onerror=alert(1)>\"'&{{a}}<!--Zoë"
HOSTILE_YAML = f"name: {json.dumps(HOSTILE_NAME)}\nllm: {json.dumps(HOSTILE_NAME)}\n"
