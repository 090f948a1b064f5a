"""The package, the man page and completion. Every other test runs an installed copy too."""

import os
import re
import shlex
import subprocess

from harness import ORDINARY_USER, ROOT
from webclient import Web


def test_every_command_has_help_with_an_example_and_is_in_the_man_page(arena, prefix):
    page = prefix / "share/man/man1/botarena.1"
    width = {"PATH": "/usr/bin:/bin", "MANWIDTH": "400"}
    shown = subprocess.run(
        ["man", "--warnings", "-l", page], env=width, capture_output=True, text=True
    )
    assert shown.stderr == ""
    for command in arena.json("--help")["commands"]:
        text = arena.run(*command["name"].split(), "--help").stdout
        assert f"botarena {command['example']}" in text and command["example"] in shown.stdout
        assert all(
            flag["help"] in text and flag["help"] in shown.stdout for flag in command["flags"]
        )
        arena.run(*shlex.split(command["example"]), "--help")  # its flags are real


def test_the_manuals_crontab_works_after_an_install_and_every_page_has_one_home(arena, prefix):
    guide = ROOT / "docs/guides/host-an-arena.md"
    section = guide.read_text().partition("# /etc/cron.d/botarena")[2]
    places = {"/usr/local": prefix, "/var/lib/botarena": arena.home}
    places["/var/backups/botarena"] = arena.folder
    arena.run("match", "idle", "idle")
    older = [arena.write(f"arena-2001-01-{day:02}.db", "") for day in range(1, 10)]
    environment = {"PATH": "/usr/bin:/bin"}  # as cron's is
    for line in section.strip("\n").partition("```")[0].splitlines():
        for place, ours in places.items():
            line = line.replace(place, str(ours))
        if line.split()[0].isdigit():
            command = line.split(maxsplit=6)[6].replace("\\%", "%")  # as cron does
            subprocess.run(command, shell=True, env=environment, check=True)
        else:
            environment.update([line.strip().split("=")])
    kept = sorted(arena.folder.glob("arena-????-??-??.db"))
    assert len(kept) == 8 and kept[:7] == older[2:]
    manual = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    assert set(re.findall(r"(?:--home |BOTARENA_HOME=)(/[\w/]+)", manual)) == {"/var/lib/botarena"}


def test_bash_completes_commands_flags_and_values(prefix):
    def complete(line):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))\n'
        script += "_botarena; echo ${COMPREPLY[*]}"
        completion = prefix / "share/bash-completion/completions/botarena"
        command = ["bash", "-c", script, completion, *line.split(" ")]
        return set(subprocess.check_output(command, text=True).split())

    assert complete("botarena ma") == {"match", "matches"}
    assert complete("botarena --home x shard ") == {"plan", "play", "merge"}
    assert complete("botarena match idle --s") == {"--seed", "--sandbox"}
    assert complete("botarena shard play --o") == {"--output"}
    assert complete("botarena match --sandbox g") == {"gvisor"}
    assert complete("botarena match ru") == {"rusher"}


def test_the_deb_declares_its_needs_and_plays_draws_and_serves(make_arena):
    arena = make_arena(ORDINARY_USER if os.geteuid() == 0 else None)
    configuration = ROOT / "build/CPackConfig.cmake"
    subprocess.run(
        ["cpack", "--config", configuration, "-B", arena.folder], check=True, umask=0o022
    )
    (package,) = arena.folder.glob("botarena_*.deb")
    needs = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    assert all(name in needs for name in ("python3.", "libgit2", "libseccomp", "libgif", "fonts"))
    subprocess.run(["dpkg-deb", "--extract", package, arena.folder / "root"], check=True)
    profile = arena.folder / "root/usr/share/botarena/apparmor/botarena"
    assert '"/usr/libexec/botarena/botarena-worker"' in profile.read_text()

    arena.program = arena.folder / "root/usr/bin/botarena"
    id = arena.json("match", "rusher", "kiter")["id"]
    web = Web(arena)
    assert web.request(f"/files/{id}.gif").startswith(b"GIF89a") and b"rusher" in web.request(
        "/matches"
    )
    web.stop()
    arena.run("site", "www")
    assert "Pyodide" in (arena.folder / "www/static/browser/licences.txt").read_text()
    assert (arena.folder / "www/try.html").exists()


def test_the_help_groups_commands_and_the_tournaments_flags(arena):
    assert "To host an arena:\n  doctor" in arena.run("--help").stdout
    assert "The ladder:\n  --refresh" in arena.run("tournament", "--help").stdout
