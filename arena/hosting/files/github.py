"""The few calls to GitHub that an arena makes. Only the steps that run no bot have the token."""

import base64
import itertools
import json
import os
import shutil
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

SECONDS = 300
PAGE = 100

# GitHub allows 80 writes a minute. After this many, a step makes only one a second.
QUICK_WRITES = 15
writes = itertools.count()


def repository_url(path: str) -> str:
    return f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/{path}"


def request(method: str, url: str, body: Any, headers: dict[str, str]) -> Any:
    if method != "GET" and next(writes) >= QUICK_WRITES:
        time.sleep(1)
    made = urllib.request.Request(url, body, headers, method=method)
    # A download is redirected to another host, which must not be given the token.
    made.add_unredirected_header("Authorization", f"Bearer {os.environ['GITHUB_TOKEN']}")
    return urllib.request.urlopen(made, timeout=SECONDS)


def call(method: str, path: str, fields: dict[str, Any] | None = None) -> Any:
    body = None if fields is None else json.dumps(fields).encode()
    headers = {"Accept": "application/vnd.github+json", "Content-Type": "application/json"}
    with request(method, repository_url(path), body, headers) as answer:
        return json.loads(answer.read() or "null")


def list_all(path: str, query: str = "") -> list[Any]:
    items: list[Any] = []
    while len(items) % PAGE == 0:
        page = call("GET", f"{path}?per_page={PAGE}&page={len(items) // PAGE + 1}{query}")
        if not page:
            break
        items += page
    return items


def download(asset: Any, path: Path) -> None:
    url = repository_url(f"releases/assets/{asset['id']}")
    with request("GET", url, None, {"Accept": "application/octet-stream"}) as answer:
        with path.open("wb") as file:
            shutil.copyfileobj(answer, file)


def upload(release: Any, name: str, path: Path) -> None:
    url = f"{release['upload_url'].partition('{')[0]}?name={name}"
    size = path.stat().st_size
    headers = {"Content-Type": "application/octet-stream", "Content-Length": str(size)}
    with path.open("rb") as file:
        request("POST", url, file, headers).close()


def rewrite(path: str, change: Callable[[bytes], bytes], message: str) -> None:
    """Change the file's latest version, since the host may have edited it during the run."""
    fields, before = {"message": message}, b""
    try:
        file = call("GET", f"contents/{path}")
        fields["sha"], before = file["sha"], base64.b64decode(file["content"])
    except urllib.error.HTTPError as error:
        if error.code != 404:
            raise
    fields["content"] = base64.b64encode(change(before)).decode()
    call("PUT", f"contents/{path}", fields)


def append(path: str, text: str, message: str) -> None:
    def appended(before: bytes) -> bytes:
        return before + b"\n" * (before[-1:] not in b"\n") + text.encode()

    rewrite(path, appended, message)
