"""A running `botarena serve` on loopback, whose JSON is checked against the OpenAPI description."""

import collections
import html
import http.client
import json
import re

import jsonschema
import yaml

from harness import ROOT, wait_for
from schemas import validate_output

OPENAPI = yaml.safe_load((ROOT / "schema/openapi.yaml").read_text())


def check_against_openapi(method, path, status, document):
    pattern = re.sub(r"^(/api/\w+)/[^/]+$", r"\1/{id}", path.partition("?")[0])
    responses = OPENAPI["paths"][pattern][method.lower()]["responses"]
    schema = responses.get(str(status), responses["default"])["content"]["application/json"]
    whole = {**schema["schema"], "components": OPENAPI["components"]}
    jsonschema.Draft202012Validator(whole).validate(document)


class Web:
    def __init__(self, arena, *flags, github=None):
        trust = ("--allow-host", github.host, *github.trust) if github else ()
        self.arena = arena
        self.process = arena.start("serve", "--listen", "127.0.0.1:0", "--json", *trust, *flags)
        line = self.process.stdout.readline()
        assert line.startswith('{"url"'), self.process.stderr.read()
        validate_output(["serve"], json.loads(line))
        self.url = json.loads(line)["url"]

    def connect(self):
        return http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=60)

    def request(self, path, body=None, status=200, headers=()):
        connection = self.connect()
        connection.request("GET" if body is None else "POST", path, body, dict(headers))
        self.response = connection.getresponse()
        content = self.response.read()
        connection.close()
        assert self.response.status == status, (path, content)
        return content

    def api(self, path, body=None, status=None, headers=()):
        status = status or (200 if body is None else 202)
        sent = None if body is None else json.dumps(body)
        document = json.loads(self.request(path, sent, status, headers))
        check_against_openapi("GET" if body is None else "POST", path, status, document)
        return document

    def follow(self, job, states=("done", "failed")):
        def reached():
            now = self.api(f"/api/jobs/{job['id']}")
            return now["state"] in states and now

        return wait_for(reached)

    def submit(self, url, **fields):
        return self.follow(self.api("/bots", {"repo_url": url, **fields}))

    def try_out(self, code, **fields):
        return self.follow(self.api("/try", {"code": code, **fields}))

    def text(self, path):
        return html.unescape(self.request(path).decode())

    def links(self, path):
        """Those to this server, as paths."""
        page = self.request(path).decode().replace(f'="{self.url}/', '="')
        links = re.findall(r'(?:href|src)="(?!https|mailto)(?:\.\.?/)*([^"#]*)', page)
        return ["/" + html.unescape(link) for link in links]

    def crawl(self):
        """Every page and file that a link leads to, by path. Only a few matches are followed."""
        found, waiting, seen = {}, ["/"], collections.Counter()
        while waiting:
            path = waiting.pop()
            sort = re.match(r"/matches[/?]|/watch/|/try\?|", path)[0]
            if path in found or (sort and seen[sort] >= 3):
                continue
            seen[sort] += 1
            found[path] = self.request(path)
            waiting += [] if path.startswith(("/files/", "/static/")) else self.links(path)
        return found

    def stop(self):
        self.process.terminate()
        assert self.process.wait() == 0, self.process.stderr.read()
