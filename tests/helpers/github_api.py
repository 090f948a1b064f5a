"""A stand-in on loopback for GitHub's releases, issues and contents, made from its docs."""

import base64
import hashlib
import http.server
import itertools
import json
import re
import threading
import urllib.parse

from gitserver import commit

TOKEN = "ghs_theWorkflowsOwnToken"
REPOSITORY = "host/arena"


class Handler(http.server.BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        server = self.server
        url = urllib.parse.urlsplit(self.path)
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        call = f"{self.command} {url.path.removeprefix(f'/repos/{REPOSITORY}')}"
        server.calls.append(call)
        if server.failing and re.fullmatch(server.failing, call):
            status, answer = 500, {}
        elif url.path in server.files:  # as on another host, which refuses a second credential
            refused = self.headers["Authorization"]
            status, answer = (400, {}) if refused else (200, server.files[url.path])
        elif self.headers["Authorization"] != f"Bearer {TOKEN}":
            status, answer = 401, {}
        else:
            status, answer = server.answer(call, dict(urllib.parse.parse_qsl(url.query)), body)
        self.send_response(status)
        if status == 302:
            self.send_header("Location", answer)
        self.end_headers()
        if status != 204:
            self.wfile.write(answer if isinstance(answer, bytes) else json.dumps(answer).encode())

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET


def page_of(items, query):
    size = int(query.get("per_page", 30))
    return 200, items[(int(query.get("page", 1)) - 1) * size:][:size]


class GitHubApi(http.server.ThreadingHTTPServer):
    def __init__(self, repository):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.repository, self.ids = repository, itertools.count(1)
        self.releases, self.assets, self.issues, self.files = [], [], [], {}
        self.calls, self.failing, self.day = [], None, 0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def open_issue(self, login, url, heading="### Repository URL\n\n"):
        issue = {"number": len(self.issues) + 1, "user": {"login": login}, "body": heading + url}
        self.issues.append({**issue, "state": "open", "answers": []})
        return self.issues[-1]

    def answer(self, call, query, body):
        last = call.rpartition("/")[2]
        if call == "GET /releases":
            return page_of(self.releases, query)
        if call == "POST /releases":
            upload_url = f"{self.url}/uploads{{?name,label}}"
            number = 1 if json.loads(body)["name"] == "ledger" else 100 + len(self.calls)
            self.releases.append({**json.loads(body), "id": number, "upload_url": upload_url})
            return 201, self.releases[-1]
        if re.fullmatch(r"DELETE /releases/\d+", call):
            self.releases = [release for release in self.releases if release["id"] != int(last)]
            return 204, None
        if call == "GET /releases/1/assets":
            return page_of(self.assets, query)
        if call == "POST /uploads":
            return self.upload(query["name"], body)
        if call.startswith("GET /releases/assets/"):
            return 302, f"{self.url}/files/{last}"
        if call.startswith("DELETE /releases/assets/"):
            self.assets = [asset for asset in self.assets if asset["id"] != int(last)]
            return 204, None
        if call == "GET /issues":
            return page_of([issue for issue in self.issues if issue["state"] == "open"], query)
        if found := re.fullmatch(r"POST /issues/(\d+)/comments", call):
            self.issues[int(found[1]) - 1]["answers"].append(json.loads(body)["body"])
            return 201, {}
        if call.startswith("PATCH /issues/"):
            self.issues[int(last) - 1].update(json.loads(body))
            return 200, {}
        if found := re.fullmatch(r"(GET|PUT) /contents/(.+)", call):
            return self.contents(found[2], json.loads(body) if found[1] == "PUT" else None)
        return 404, {}

    def upload(self, name, body):
        if any(asset["name"] == name for asset in self.assets):
            return 422, {}
        asset = {"id": next(self.ids), "name": name, "size": len(body), "state": "uploaded"}
        asset["created_at"] = f"2026-01-{self.day:02}T03:17:00Z"
        self.assets.append(asset)
        self.files[f"/files/{asset['id']}"] = body
        return 201, asset

    def contents(self, name, fields):
        path = self.repository / name
        sha = hashlib.sha1(path.read_bytes()).hexdigest() if path.exists() else None
        if not fields:
            content = sha and base64.encodebytes(path.read_bytes()).decode()
            return (200, {"sha": sha, "content": content}) if sha else (404, {})
        if fields.get("sha") != sha:
            return 409, {}
        commit(self.repository, {name: base64.b64decode(fields["content"])})
        return 200, {}
