"""A stand-in for a service that runs a command elsewhere: hosted.py HABIT COMMAND...

`sprite` and `e2b` have the habits that those services' manuals describe. The others are failures.
Each request is added to the file HABIT.requests.
"""

import json
import os
import signal
import subprocess
import sys
import time

habit, *command = sys.argv[1:]
request = sys.stdin.buffer.read()
shard = json.loads(request)
with open(f"{habit}.requests", "a") as log:
    print(json.dumps({"shard": shard, "environment": dict(os.environ)}), file=log)
shard["remote"] &= habit != "older"  # an older release does not know the key
shard["release"] += "+1" * (habit == "newer")
is_trial = shard["rules"]["max_ticks"] == 1
out = sys.stdout.buffer


def send(data):
    out.write(data)
    out.flush()


def misbehave(line):
    """In place of the third result. True if the command is to end there."""
    if habit == "stalls":
        time.sleep(1000)
    if habit == "forges":
        send(line.replace(b'{"game":2', b'{"game":3'))
    while habit == "babbles":
        send(os.urandom(1000))
    send(line[:100] if habit == "dies" else line)
    return habit in ("dies", "e2b")  # an E2B sandbox has a short life


child = subprocess.Popen(
    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=habit == "sprite"
)
if habit == "sprite":  # its command outlives the connection
    signal.signal(signal.SIGTERM, lambda *_: os._exit(2))
send(b"Welcome!\n\xff\x1b[31m{}\nNo newline follows")
child.stdin.write(json.dumps(shard).encode())
child.stdin.close()
send(b"\n" * (habit == "older"))
for line in child.stdout:
    line = line.decode(errors="replace").encode() if habit == "e2b" else line
    time.sleep(habit == "crawls" and not is_trial and line.startswith(b'{"game":'))
    if is_trial or not line.startswith(b'{"game":2,'):
        send(line.replace(b"\n", b"\r\n") * 2 if habit == "lingers" else line)
    elif misbehave(line):
        child.terminate()
        child.wait()
        sys.exit(habit == "e2b")
if habit == "lingers":
    time.sleep(1000)
sys.exit(child.wait() or 2 * (habit == "sprite"))
