"""The usual way's worker: usual_worker.py BOT_SOURCE, then a JSON line in and out a tick."""

import json
import sys

bot = {}
exec(sys.argv[1], bot)
memory = {}
for line in sys.stdin:
    action, memory = bot["decide"](json.loads(line), memory)
    sys.stdout.write(json.dumps(action) + "\n")
    sys.stdout.flush()
