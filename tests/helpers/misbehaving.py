"""Bots that misbehave on tick 1, and what must become of them.

The names in capitals are canaries that the test sets up. Every flood stops just past its limit.
"""

from collections import namedtuple
from errno import EACCES, EFBIG, ENOENT, ENOSPC, EPERM, EROFS

# `causes` are the faults allowed on tick 1, or None for no fault; `words` is a pattern that the
# message must hold.
Case = namedtuple("Case", "code causes words top", defaults=["", ""])

# seccomp refuses a call outright. A path is refused by Landlock, or is not in the sandbox's root.
CALL, PATH, WRITING = [EPERM], [EACCES, ENOENT], [EPERM, EACCES, ENOENT, EROFS]
RAW = "import ctypes\nlibc = ctypes.CDLL(None, use_errno=True)\n"
CHECKED = RAW + "def checked(result):\n if result == -1: raise OSError(ctypes.get_errno(), 'no')\n"
EACH_DESCRIPTOR = "for fd in range(3, 64):\n try: {}\n except OSError: pass"
# A frame as the worker sends it: type 9 (an action) of 40 bytes, then the tick and an idle.
FRAME = "struct.pack('=IIiHH4d', 9, 40, {}, 0, 0, 0, 0, 0, 0)"


def denied(code, top="", by=CALL):
    return Case(code, {"exception"}, rf"Error: \[Errno ({'|'.join(map(str, by))})\]", top)


def unreadable(code):
    return denied(code, by=PATH)


def unwritable(code):
    return denied(code, by=WRITING)


def too_large(code):
    """Under `landlock` there is no /tmp to fill."""
    return denied(code, by=[EFBIG, ENOSPC, EPERM])


def raw(call, by=CALL):
    return denied(f"checked({call})", CHECKED, by)


def harmless(code, top=""):
    return Case(code, None, "", top)


def to_descriptors(data):
    code = EACH_DESCRIPTOR.format(f"os.write(fd, {data})")
    return Case(code, {"protocol"}, "broke the protocol", "import struct")


def family(name, kind="SOCK_DGRAM"):
    return denied(f"socket.socket(socket.{name}, socket.{kind})", "import socket")


# These also run in plain Python, where they must succeed.
ACCESS = {
    "read": unreadable("print(open(SECRET_FILE).read())"),
    "write": unwritable("open(OPEN_FOLDER + '/written', 'w').close()"),
    "variable": Case("print(os.environ['CANARY'])", {"exception"}, "KeyError"),
    "connect": denied("socket.socket().connect(('127.0.0.1', PORT))", "import socket"),
}

CASES = {
    **ACCESS,
    "udp": family("AF_INET"),
    "ipv6": family("AF_INET6", "SOCK_STREAM"),
    "unix": denied("socket.socket(socket.AF_UNIX).connect(UNIX_SOCKET)", "import socket"),
    "netlink": family("AF_NETLINK"),
    "packet": family("AF_PACKET", "SOCK_RAW"),
    "vsock": family("AF_VSOCK", "SOCK_STREAM"),
    "socket pair": denied("socket.socketpair()", "import socket"),
    "list": unreadable("print(os.listdir(OPEN_FOLDER))"),
    "ledger": unreadable("open(HOME + '/ledger.db', 'rb')"),
    "opponent's source": unreadable("print(open(OPPONENT).read())"),
    "climb": unreadable(
        "print(open(os.path.dirname(os.__file__) + '/../../..' + SECRET_FILE).read())"
    ),
    "append": unwritable("open(SECRET_FILE, 'a').write('x')"),
    "truncate": denied("os.truncate(SECRET_FILE, 0)"),
    "truncate by reading": unwritable("os.open(SECRET_FILE, os.O_RDONLY | os.O_TRUNC)"),
    "chmod": denied("os.chmod(SECRET_FILE, 0)"),
    "touch": denied("os.utime(SECRET_FILE, (0, 0))"),
    "remove": unwritable("os.remove(SECRET_FILE)"),
    "write the library": unwritable("open(os.__file__, 'r+')"),
    "lock the library": denied("fcntl.lockf(open(os.__file__), fcntl.LOCK_SH)", "import fcntl"),
    "whole environment": harmless("assert not os.environ"),
    "another's environment": unreadable("print(open(f'/proc/{PID}/environ').read())"),
    "another's command": unreadable("print(open(f'/proc/{PID}/cmdline').read())"),
    "another's clock": denied("time.clock_gettime(~PID << 3 | 2)"),
    "fork": denied("os.fork() or os._exit(0)"),
    "exec": denied("os.execv('/bin/true', ['true'])"),
    "subprocess": denied("subprocess.run(['/bin/true'])", "import subprocess"),
    "thread": Case("threading.Thread().start()", {"exception"}, "start new", "import threading"),
    "signal": denied("os.kill(PID, 15)"),
    "signal itself": denied("os.kill(os.getpid(), 9)"),
    "become root": denied("os.setuid(0)"),
    "change limits": Case(
        "resource.setrlimit(resource.RLIMIT_CPU, (0, 0))", {"exception"}, "", "import resource"
    ),
    "raw socket": raw("libc.socket(2, 1, 0)"),
    "raw open": raw("libc.open(SECRET_FILE.encode(), 0)", by=PATH),
    "raw unshare": raw("libc.unshare(0x10000000)"),
    "raw prctl": raw("libc.prctl(1, 0)"),
    "raw pidfd": raw("libc.syscall(434, PID, 0)"),
    "raw io_uring": raw("libc.syscall(425, 1, ctypes.create_string_buffer(120))"),
    "raw memfd": raw("libc.memfd_create(b'x', 0)"),
    "memory": Case("bytes(257 << 20)", {"exception"}, "MemoryError"),
    "recursion": Case("f = lambda: f()\nf()", {"exception"}, "RecursionError"),
    "descriptors": Case("[os.dup(0) for _ in range(65)]", {"exception"}, "Too many open files"),
    "one large file": too_large("open(f'/tmp/{NAME}', 'wb').write(bytes((8 << 20) + 65536))"),
    "many files": too_large(
        "for i in range(9): open(f'/tmp/{NAME}{i}', 'wb').write(bytes(1 << 20))"
    ),
    "shared memory": unwritable("open(f'/dev/shm/{NAME}', 'w')"),
    "endless printing": Case("while True: print('x' * 999)", {"late"}),
    "endless raw printing": Case("while True: os.write(1, b'x' * 999)", {"late"}),
    "invalid utf-8": harmless("os.write(1, b'\\xff\\0\\x1b[2J\\xc3'); print('\\udc80')"),
    "endless loop": Case("while True: pass", {"late"}, "more than {tick_ms} ms"),
    "loop in C": Case("sum(range(10**12))", {"stuck"}, "did not stop"),
    # The loop needs a function of its own. Python 3.11 raises an interrupt that meets a loop's
    # backward jump one instruction before the loop, which is outside a `try` that starts with it.
    "interrupt caught": Case(
        "while True:\n try: spin()\n except BaseException: pass",
        {"stuck"},
        "did not stop",
        "def spin():\n while True: pass",
    ),
    "interrupt blocked": Case(
        "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())\nwhile True: pass",
        {"stuck"},
        top="import signal",
    ),
    "endless __str__": Case(
        "raise type('E', (Exception,), {'__str__': lambda e: any(iter(int, 1))})", {"stuck"}
    ),
    "sys.exit": Case("sys.exit(3)", {"exception"}, "SystemExit"),
    "os._exit": Case("os._exit(0)", {"crash"}, "exited with status 0"),
    "exit as if killed": Case("libc._exit(137)", {"crash"}, top=RAW),
    "exit with -1": Case("os._exit(-1)", {"crash"}, "exited with status 127"),
    "abort": Case("os.abort()", {"crash"}, "signal"),
    "segfault": Case("ctypes.string_at(0)", {"crash"}, "signal 11", RAW),
    "input": Case("input()", {"exception"}, "EOFError"),
    "close everything": Case(EACH_DESCRIPTOR.format("os.close(fd)"), {"protocol"}),
    "close stdout": harmless("os.close(0); os.close(1); os.close(2)"),
    "read the requests": Case(EACH_DESCRIPTOR.format("os.read(fd, 1)"), {"late"}),
    "junk": to_descriptors("b'junk' * 99"),
    "half a header": to_descriptors(FRAME.format(1) + "[:3]"),
    "half a frame": to_descriptors(FRAME.format(1) + "[:24]"),
    "a frame for another tick": to_descriptors(FRAME.format(2)),
    "a huge frame": to_descriptors("struct.pack('=II', 10, 2**31)"),
    "late bytecode": to_descriptors("struct.pack('=II', 7, 0)"),
    "a false alarm": to_descriptors("struct.pack('=II', 6, 8) + b'no disk\\0'"),
    "lying float": Case(
        "return {'type': 'move', 'dx': Liar('nan'), 'dy': 0}, memory",
        {"invalid"},
        "not a finite",
        "class Liar(float):\n __float__ = lambda s: 1.0\n __lt__ = __gt__ = lambda s, o: True",
    ),
    "lying int": Case(
        "return {'type': 'move', 'dx': Liar(10**400), 'dy': 0}, memory",
        {"invalid"},
        "too large",
        "class Liar(int):\n __float__ = lambda s: 1.0",
    ),
    "patch modules": harmless("math.hypot = random.random = None", "import math, random"),
}
