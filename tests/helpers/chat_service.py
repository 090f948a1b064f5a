"""A stand-in for a service with the OpenAI chat completions protocol."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 1000, "completion_tokens": 200, "total_tokens": 1200}


def whole(content, finish="stop", **more):
    message = {"role": "assistant", "content": content, **more}
    choices = [{"index": 0, "message": message, "finish_reason": finish}]
    return 200, {}, json.dumps({"object": "chat.completion", "choices": choices, "usage": USAGE})


def streamed(content, reasoning="", ends=True):
    deltas = [{"reasoning_content": reasoning}]
    deltas += [{"content": content[at:at + 40]} for at in range(0, len(content), 40)]
    events = [{"choices": [{"delta": delta, "finish_reason": None}]} for delta in deltas]
    if ends:
        events += [{"choices": [{"delta": {}, "finish_reason": "stop"}]}]
        events += [{"choices": [], "usage": USAGE}]
    body = "".join(f"data: {json.dumps(event)}\r\n\r\n" for event in events)
    return 200, {}, f": thinking\n\n{body}" + "data: [DONE]\n\n" * ends


def refusal(status, message, headers={}, code=None):
    return status, headers, json.dumps({"error": {"message": message, "code": code}})


class ChatService(ThreadingHTTPServer):
    """Gives the replies in turn, and the last one for ever. A reply may be a function."""

    request_queue_size = 64

    def __init__(self, *replies):
        super().__init__(("127.0.0.1", 0), Handler)
        self.replies, self.requests, self.lock = list(replies), [], threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            request = {"path": self.path, "key": self.headers["Authorization"], **body}
            self.server.requests.append(request)
            replies = self.server.replies
            reply = replies.pop(0) if len(replies) > 1 else replies[0]
        status, headers, text = reply() if callable(reply) else reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
