"""A real git server on loopback: `git http-backend` behind TLS, with an authority of its own.

The owner in a path chooses how it behaves: `private`, `moved`, `elsewhere`, `stalled` or `blocked`.
Its `troubles` are the ways in which GitHub and proxies are known to turn a fetch away for a time.
"""

import base64
import collections
import http.server
import os
import ssl
import subprocess
import threading
import time

GIT_ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "test" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "test@localhost" for who in ("AUTHOR", "COMMITTER")},
}


def git(folder, *arguments, **options):
    command = ["git", "-C", folder, *arguments]
    return subprocess.check_output(command, env=GIT_ENVIRONMENT, **options).decode().strip()


def commit(folder, files, branch="main"):
    """Commit these files, and give the commit's id. The first branch is the default one."""
    if not (folder / ".git").exists():
        folder.mkdir(parents=True, exist_ok=True)
        git(folder, "init", "--quiet", "--initial-branch", branch)
    standard = git(folder, "branch", "--show-current")
    if branch != standard:
        git(folder, "checkout", "--quiet", "-B", branch)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--allow-empty", "--message", "change")
    made = git(folder, "rev-parse", "HEAD")
    git(folder, "checkout", "--quiet", standard)
    return made


def make_certificates(folder):
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split()
    for arguments in (
        "-subj /CN=authority -keyout ca.key -out ca.pem",
        "-subj /CN=localhost -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key "
        "-addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
    ):
        command = ["openssl", "req", "-x509", *key, *arguments.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


def packet(text):
    return f"{len(text) + 4:04x}{text}".encode()


TOKEN = "ghp_0123456789abcdefSECRET"
LIMITING = "GitHub is temporarily limiting some unauthenticated downloads. Please try later.\n"
ASK_WHO = [("WWW-Authenticate", 'Basic realm="GitHub"')]
# It meets requests of this method, and a status of None drops the connection.
Trouble = collections.namedtuple("Trouble", "method status headers body", defaults=[(), b""])
THROTTLING = {
    "401 on the POST": Trouble("POST", 401, ASK_WHO),
    "403": Trouble("GET", 403),
    "403 on the POST": Trouble("POST", 403, body=LIMITING.encode()),
    "401 with words": Trouble("GET", 401, ASK_WHO, LIMITING.encode()),
    "git's error line": Trouble("POST", 200, body=packet("ERR " + LIMITING)),
    "git's error band": Trouble("POST", 200, body=packet("NAK\n") + packet("\3" + LIMITING)),
    "429": Trouble("GET", 429),
}
OUTAGES = {
    "500": Trouble("POST", 500),
    "503": Trouble("GET", 503, body=b"<html>Unicorn!</html>"),
    "dropped": Trouble("POST", None),
}
Request = collections.namedtuple("Request", "host path authorization method time")


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def answer(self, status, headers=(), body=b""):
        self.send_response(status)
        for name, value in [*headers, ("Content-Length", len(body))]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def read_body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def run_backend(self):
        path, _, query = self.path.partition("?")
        owner, name, rest = path.lower().split("/", 3)[1:]
        variables = {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": f"/{owner}/{name.removesuffix('.git')}/{rest}",  # as GitHub would
            "QUERY_STRING": query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers["Content-Type"] or "",
        }
        output = subprocess.run(
            ["git", "http-backend"],
            input=self.read_body(),
            env=GIT_ENVIRONMENT | variables,
            capture_output=True,
        ).stdout
        head, _, body = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self.answer(int(headers.pop("Status", "200")[:3]), headers.items(), body)

    def meets_trouble(self, has_token):
        troubles = self.server.troubles
        if not troubles or troubles[0].method != self.command:
            return False
        if has_token and troubles[0] in THROTTLING.values():
            return False
        _, status, headers, body = troubles.pop(0)
        self.read_body()
        self.close_connection = not status
        if status:
            self.answer(status, headers, body)
        return True

    def do_GET(self):
        who = self.headers["Authorization"]
        request = Request(self.headers["Host"], self.path, who, self.command, time.monotonic())
        self.server.requests.append(request)
        self.server.waiting.append(self)
        self.server.most_at_once = max(self.server.most_at_once, len(self.server.waiting))
        time.sleep(self.server.delay)
        self.server.waiting.remove(self)
        has_token = who and base64.b64decode(who.split()[1]).decode().endswith(f":{TOKEN}")
        _, owner, rest = self.path.split("/", 2)
        if self.meets_trouble(has_token):
            return
        if not has_token and (who or owner == "private"):
            self.read_body()
            self.answer(401, ASK_WHO)
        elif owner == "blocked":
            self.answer(451)
        elif owner in ("moved", "elsewhere"):
            host = "localhost" if owner == "moved" else "127.0.0.1"
            self.answer(301, [("Location", f"https://{host}:{self.server.port}/ann/{rest}")])
        else:
            if owner == "stalled":
                self.server.released.wait(100)
            self.run_backend()

    do_POST = do_GET


class GitServer(http.server.ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, root, certificates):
        super().__init__(("127.0.0.1", 0), Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificates / "server.pem", certificates / "server.key")
        self.socket = context.wrap_socket(self.socket, True, do_handshake_on_connect=False)
        self.root, self.port, self.requests = root, self.server_address[1], []
        self.troubles, self.delay, self.waiting, self.most_at_once = [], 0, [], 0
        self.host = f"localhost:{self.port}"
        self.trust = "--ca-file", os.fspath(certificates / "ca.pem")
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, request, address):
        """A client that hangs up is part of the tests."""

    def url(self, name):
        return f"https://{self.host}/{name}"

    def push(self, name, files, branch="main"):
        commit(self.root / name, files, branch)
        return self.url(name)

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()
