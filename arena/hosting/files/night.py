"""One run of the arena, in the workflow's steps: night.py queue|download|restore|play|save|site

The repository is the arena's home. Each step leaves in .night what the next one needs.
"""

import json
import os
import secrets
import shlex
import subprocess
import sys
import urllib.request
from pathlib import Path
from typing import Any

import github
from entries import Entry, entered, read_entries, refused

NIGHT = Path(".night")
BACKUP = NIGHT / "backup.db"
STARTED = ".github/started"
LAST_RUN = ".github/last-run"
RELEASE = "ledger"
COMMAND = "command-"  # begins the name of a draft release that holds a command
DAYTIME_MAX_TIME = "1m"  # for a run that an entry or a push starts, which anyone can repeat
KEPT_DAYS = 3
MOST_REPLAY_BYTES = "1G"  # a release's file must stay under 2 GiB


def botarena(*arguments: str) -> str:
    environment = {name: os.environ[name] for name in os.environ if "TOKEN" not in name}
    command = ["botarena", *arguments, "--home", "."]
    return subprocess.check_output(command, env=environment, stdin=subprocess.DEVNULL, text=True)


def noted(name: str) -> Any:
    path = NIGHT / name
    return json.loads(path.read_text()) if path.exists() else None


def roster() -> list[str]:
    lines = Path("roster.txt").read_text("utf-8-sig").splitlines()
    return [row for line in lines if (row := line.partition("#")[0].strip())]


def run_name() -> str:
    return f"{os.environ['GITHUB_RUN_ID']}-{os.environ['GITHUB_RUN_ATTEMPT']}"


def queue() -> None:
    name, command = COMMAND + run_name(), os.environ["ARENA_COMMAND"]
    github.call("POST", "releases", dict(tag_name=name, name=name, body=command, draft=True))


def download() -> None:
    source, version = os.environ["BOTARENA_REPOSITORY"], os.environ["BOTARENA_VERSION"]
    package = NIGHT / "packages" / f"botarena_{version}_amd64.deb"
    if source.startswith("OWNER/"):
        sys.exit("In the workflow, set BOTARENA_REPOSITORY to where botarena is released.")
    if not package.exists():
        package.parent.mkdir(exist_ok=True)
        releases = f"{os.environ['GITHUB_SERVER_URL']}/{source}/releases"
        urllib.request.urlretrieve(f"{releases}/download/v{version}/{package.name}", NIGHT / "part")
        (NIGHT / "part").rename(package)


def find_release() -> Any:
    """Search by name, since a draft release has no tag. Only users who can push see a draft."""
    return next((one for one in github.list_all("releases") if one["name"] == RELEASE), None)


def saved_ledgers(release: Any) -> list[Any]:
    """Return the saved ledgers, newest first, leaving out interrupted uploads."""
    assets = github.list_all(f"releases/{release['id']}/assets") if release else []
    whole = [asset for asset in assets if asset["state"] == "uploaded"]
    return sorted(whole, key=lambda asset: -int(asset["id"]))


def queued_commands() -> list[tuple[int, str]]:
    drafts = [release for release in github.list_all("releases") if release["draft"]]
    return sorted((one["id"], one["body"]) for one in drafts if one["name"].startswith(COMMAND))


def restore() -> None:
    # Pages may ignore a second deployment of one commit, and GitHub disables the workflow of a
    # repository that has had no commit for 60 days.
    github.rewrite(LAST_RUN, lambda _: f"{run_name()}\n".encode(), "Note a run of the arena")
    ledgers = saved_ledgers(find_release())
    if not ledgers and Path(STARTED).exists():
        sys.exit(f"The release '{RELEASE}' has no ledger, so nothing was played. See README.md.")
    if ledgers:
        github.download(ledgers[0], NIGHT / "part")
        if not 1 < (NIGHT / "part").stat().st_size == ledgers[0]["size"]:
            sys.exit(f"{ledgers[0]['name']} did not arrive whole, so nothing was played.")
        (NIGHT / "part").rename("ledger.db")
        botarena("bots", "--json")  # this fails if the ledger is damaged
    issues = github.list_all("issues", "&state=open&direction=asc")
    entries = read_entries(issues, os.environ["GITHUB_SERVER_URL"], roster())
    (NIGHT / "entries.json").write_text(json.dumps(entries))
    (NIGHT / "commands.json").write_text(json.dumps(queued_commands()))


def run_commands() -> None:
    """Run every command, and then fail if one did. A mistyped one is not run again."""
    done, failure = [], None
    for release, line in noted("commands.json"):
        try:
            words = shlex.split(line)
            print(botarena(*words[words[:1] == ["botarena"]:]))
        except (ValueError, subprocess.CalledProcessError) as error:
            failure = f"The command '{line}' failed: {error}"
            if getattr(error, "returncode", 2) not in (1, 2):
                break  # the machine failed, so this command and the rest wait for the next run
        done.append(release)
    (NIGHT / "done.json").write_text(json.dumps(done))
    if failure:
        sys.exit(failure)


def play_ladder() -> None:
    if not Path("ledger.db").exists():
        rules = ["--rules", "rules.json"] if Path("rules.json").exists() else []
        botarena("tournament", "--new-season", *rules)
    run_commands()
    urls = [Entry(*entry).url for entry in noted("entries.json")]
    (NIGHT / "roster.txt").write_text("\n".join(["#", *roster(), *urls]))
    followed = botarena("submit", "--from", str(NIGHT / "roster.txt"), "--no-fight", "--json")
    (NIGHT / "followed.json").write_text(followed)
    by_day = os.environ.get("GITHUB_EVENT_NAME") in ("issues", "push")
    max_time = DAYTIME_MAX_TIME if by_day else os.environ["ARENA_MAX_TIME"]
    print(botarena("tournament", *([] if by_day else ["--refresh"]), "--max-time", max_time))


def play() -> None:
    # Otherwise the Actions runner would obey a workflow command that a bot put into a warning.
    print(f"::stop-commands::{secrets.token_hex()}", flush=True)
    try:
        play_ladder()
    finally:
        (NIGHT / "standings.json").write_text(botarena("leaderboard", "--json"))
        botarena("prune", "--max-size", MOST_REPLAY_BYTES)
        botarena("backup", str(BACKUP))


def needless(ledgers: list[Any]) -> list[Any]:
    """Return the ledgers to delete: all but the newest two and the last of each recent day.

    One is kept per day because anyone can start extra runs by opening issues.
    """
    by_day = {ledger["created_at"][:10]: ledger for ledger in reversed(ledgers)}
    return [old for old in ledgers[2:] if old not in list(by_day.values())[-KEPT_DAYS:]]


def save_ledger() -> None:
    fields = {"tag_name": RELEASE, "name": RELEASE, "draft": True}
    release = find_release() or github.call("POST", "releases", fields)
    github.upload(release, f"ledger-{run_name()}.db", BACKUP)
    if not Path(STARTED).exists():
        github.append(STARTED, "With this file, a run needs a ledger.\n", "Start the arena")
    for old in needless(saved_ledgers(release)):
        github.call("DELETE", f"releases/assets/{old['id']}")


def answer(entry: Entry, rows: dict[str, Any], listed: set[str]) -> None:
    row = rows.get(entry.url)
    if entry.url and (not row or row["try_later"]):
        return  # the issue stays open for the next run
    if row and row["id"]:
        if entry.url.lower() not in listed:
            github.append("roster.txt", f"{entry.url}\n", f"Enter the bot of issue {entry.issue}")
            listed.add(entry.url.lower())
        standings = noted("standings.json")["standings"]
        text = entered(row["id"], standings, os.environ["ARENA_URL"].rstrip("/"))
    else:
        text = refused(row["problem"] if row else entry.refusal)
    github.call("POST", f"issues/{entry.issue}/comments", {"body": text})
    github.call("PATCH", f"issues/{entry.issue}", {"state": "closed"})


def save() -> None:
    save_ledger()
    for release in noted("done.json") or []:
        github.call("DELETE", f"releases/{release}")
    rows = {row["row"]: row for row in (noted("followed.json") or {"rows": []})["rows"]}
    listed = {row.lower() for row in roster()}
    for entry in noted("entries.json"):
        answer(Entry(*entry), rows, listed)


def site() -> None:
    repository = f"{os.environ['GITHUB_SERVER_URL']}/{os.environ['GITHUB_REPOSITORY']}"
    form = f"{repository}/issues/new?template=enter.yml"
    # --force is needed because the cached site may predate a reset of the arena.
    flags = "--url", os.environ["ARENA_URL"], "--entry-url", form, "--force"
    print(botarena("site", "public", *flags))


if __name__ == "__main__":
    NIGHT.mkdir(exist_ok=True)
    steps = {step.__name__: step for step in (queue, download, restore, play, save, site)}
    try:
        steps[sys.argv[1]]()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The step '{sys.argv[1]}' failed: {error}")
