"""arena.yaml: what every command in a home agrees on."""

import io
import json
import os
import shutil

import pytest
from PIL import Image

from harness import FIXTURES
from ladders import make_ladder, small
from webclient import Web

GREEN = (0, 255, 0)
BRAND = """name: Ann's <b>Arena
contact: ann@example.org
url: https://arena.example
logo: art/mark.png
style: own.css
"""


def brand(arena, more=""):
    logo = io.BytesIO()
    Image.new("RGB", (64, 64), GREEN).save(logo, "png")
    arena.write("home/art/mark.png", logo.getvalue())
    arena.write("home/own.css", ":root { --back: #102030; } /* </style><script>1</script> */")
    arena.write("home/arena.yaml", BRAND + more)


def has_logo(png):
    return GREEN in Image.open(io.BytesIO(png)).convert("RGB").getdata()


def test_a_setting_stands_for_its_flag_and_the_flag_overrides_it(arena):
    arena.write("home/arena.yaml", "\ufeffsandbox: landlock\r\n")
    assert arena.json("match", "idle", "idle")["sandbox"] == "landlock"
    assert arena.json("match", "idle", "idle", "--sandbox=native")["sandbox"] == "native"


def test_the_server_takes_its_hosts_and_authority_from_the_file(arena, github):
    shutil.copy(github.trust[1], arena.write("home/ca.pem", ""))
    arena.write("home/arena.yaml", f"allow_hosts:\n- {github.host}\nca_file: ca.pem\ntry: off\n")
    web = Web(arena)
    assert web.submit(github.push("ann/bot", small("mine")))["state"] == "done"
    web.request("/try", status=404)


@pytest.mark.parametrize(
    "line, words",
    [
        ("sandbx: gvisor", "Did you mean 'sandbox'?"),
        ("sandbox: gviser", "Did you mean 'gvisor'?"),
        ("sandbox:", "'sandbox' is empty"),
        ("name: Another", "given twice"),
        ("consent: maybe", "true or false"),
        ("try: yes", "server, browser or off"),
        ("url: arena.example", "such as https://"),
        ("allow_hosts: [https://github.com]", "without https://"),
        ("allow_hosts: []", "is empty"),
        ("logo: absent.png", "absent.png"),
        ("logo: ../outside.png", "must be in the home"),
        ("style: ledger.db", "a .css file"),
        ("token_file: absent", "there is no file"),
        ("contact: [a, b]", "one piece of text"),
    ],
)
def test_a_mistake_is_an_error_with_its_line(arena, line, words):
    arena.write("home/arena.yaml", f"# mine\nname: Mine\n{line}\n")
    message = arena.error("tournament", status=2)
    assert "arena.yaml:3: " in message and words in message
    assert os.listdir(arena.home) == ["arena.yaml"]


def test_a_misnamed_file_is_not_passed_over(arena):
    arena.write("home/arena.yml", "sandbox: gvisor\n")
    assert "rename it to arena.yaml" in arena.error("tournament", status=2)


def test_the_first_command_after_a_restore_already_has_the_settings(arena):
    brand(arena, "sandbox: landlock\n")
    arena.run("match", "idle", "idle")
    arena.run("backup", "saved.db")
    before = arena.home.rename(arena.folder / "before")
    shutil.copy(arena.folder / "saved.db", arena.write("home/ledger.db", ""))
    assert arena.json("match", "idle", "idle")["sandbox"] == "landlock"
    for name in "arena.yaml", "art/mark.png", "own.css":
        assert (arena.home / name).read_bytes() == (before / name).read_bytes()


def test_only_a_command_that_fetches_needs_the_token(arena):
    arena.run("match", "idle", "idle")
    arena.write("home/arena.yaml", "token_file: absent\n")
    assert arena.json("backup", "saved.db")["replays"] == 1


def test_a_nodes_settings_do_not_weaken_a_shards_sandbox(arena):
    arena.run("shard", "plan", "idle", "rusher", "--seeds=1", "--sandbox=native")
    arena.write("node/arena.yaml", "sandbox: landlock\n")
    arena.run("shard", "play", "shards/shard-0.json", "--home=node")
    arena.run("shard", "merge", "shards")
    assert {match["sandbox"] for match in arena.json("matches")["matches"]} == {"native"}


def test_every_page_and_picture_has_the_brand(arena):
    make_ladder(arena, ["rusher", "idle"], seeds=1, max_ticks=5)
    arena.run("tournament")
    arena.run("site", "public")
    brand(arena)
    arena.run("site", "public")
    public = arena.folder / "public"
    static = {f"/{path.relative_to(public)}": path.read_bytes() for path in public.rglob("*.*")}
    for files in static, Web(arena).crawl():
        pages = {path: page for path, page in files.items() if page.startswith(b"<!doctype")}
        pages.pop("/static/browser/outer.html", None)  # it is never shown
        for path, page in pages.items():
            assert b"&lt;b&gt;Arena</title>" in page and b"</style><script>1" not in page, path
            assert b"ann@example.org" in page or path.startswith(("/watch/", "/player")), path
            assert b"static/arena.css" in page or b"#102030" in page, path
        cards = [path for path in files if path.startswith("/files/") and path.endswith(".png")]
        assert cards and all(has_logo(files[path]) for path in [*cards, "/static/logo.png"])


def test_a_picture_that_the_viewer_saves_has_the_name_and_contact(arena, browser):
    brand(arena)
    arena.run("export", arena.json("match", "rusher", "idle")["id"], "-o", "fight.html")
    browser.open((arena.folder / "fight.html").as_uri())
    last = browser.evaluate(
        """(() => {
        const words = [];
        CanvasRenderingContext2D.prototype.fillText = (text) => words.push(text);
        HTMLAnchorElement.prototype.click = () => {};
        document.querySelector("#picture").click();
        return words.at(-1);
        })()"""
    )
    assert last == "Ann's <b>Arena · ann@example.org"


def test_every_command_plays_in_the_sandbox_that_the_server_last_used(arena):
    make_ladder(arena, ["rusher", "idle"], seeds=1, max_ticks=3)
    Web(arena, "--sandbox=oci:runc").stop()
    arena.run("serve", "--listen=127.0.0.1:0", "--sandbox=oci:/no/runtime", status=3)
    Web(arena).stop()
    arena.run("shard", "plan")
    assert json.loads((arena.folder / "shards/shard-0.json").read_text())["sandbox"] == "oci:runc"
    arena.run("tournament"), arena.run("match", "idle", "idle", *arena.rules(max_ticks=1))
    assert arena.sql("SELECT DISTINCT sandbox FROM matches") == [("oci:runc",)]
    assert arena.json("match", "idle", "idle", "--sandbox=landlock")["sandbox"] == "landlock"
    arena.run("backup", "restored/ledger.db", cwd=arena.write("restored/x", "").parents[1])
    assert arena.json("match", "idle", "idle", "--home=restored")["sandbox"] == "oci:runc"
    arena.write("home/arena.yaml", "sandbox: native\n")
    assert arena.json("match", "idle", "idle")["sandbox"] == "native"


def test_commands_refuse_to_play_if_an_earlier_releases_sandbox_is_gone(arena):
    shutil.copytree(FIXTURES / "ledger-8", arena.home)
    arena.write("home/serve.lock", "oci:/no/runtime")
    for command in (
        ["check", "idle"],
        ["practice", "idle"],
        ["match", "idle", "idle"],
        ["verify", "--all", "--rerun"],
        ["tournament", "--new-season"],
    ):
        message = arena.error(*command, status=3)
        assert "sandbox was chosen because this arena's server last used it" in message, command


def test_a_server_uses_a_weak_sandbox_only_when_told_to(arena):
    Web(arena, "--sandbox=landlock").stop()
    Web(arena).stop()
    assert arena.json("match", "idle", "idle")["sandbox"] == "native"


def test_health_has_the_free_disk_and_the_last_backups_age(arena):
    web = Web(arena)
    health = web.api("/healthz")
    assert health["last_backup_age_seconds"] is None
    assert 0 < health["free_disk_bytes"] <= shutil.disk_usage(arena.home).total
    arena.run("backup", "saved.db")
    assert 0 <= web.api("/healthz")["last_backup_age_seconds"] < 600


def test_a_value_that_a_hash_sign_would_cut_short_is_refused(arena):
    for line in "entry_code: class #7", "name: Arena # 2", "contact: room #b12":
        arena.write("home/arena.yaml", f"try: off #for now\n{line}\n")
        assert "arena.yaml:2: YAML takes the #" in arena.error("bots", status=2)
    arena.write("home/arena.yaml", "entry_code: 'class #7'\nname: Arena   # on every page\n")
    arena.run("bots")


def test_the_log_says_once_that_a_proxys_header_is_ignored(arena):
    web = Web(arena)
    for _ in range(2):
        web.request("/", headers={"X-Forwarded-For": "192.0.2.1"})
    web.stop()
    assert web.process.stderr.read().count("--behind-proxy") == 1
