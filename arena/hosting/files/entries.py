"""Reads the GitHub issues that enter a bot, and writes the replies to them.

All text from an issue or a bot is untrusted.
"""

import re
from typing import Any, NamedTuple

HEADING = "### Repository URL"
MOST_OF_AN_OWNER = 5
MOST_IN_A_RUN = 50


class Entry(NamedTuple):
    issue: int
    url: str  # empty if the entry is refused
    refusal: str = ""


def own_url(typed: str, server: str, login: str) -> str:
    """Return the repository's URL, or "" if it is malformed or does not belong to `login`.

    The URL is rebuilt from its parts, so that no other text from the issue reaches the roster.
    """
    host = re.escape(server.partition("://")[2])
    pattern = rf"(?:https?://)?(?:www\.)?{host}/([\w-]+)/(\w[\w.-]*?)(?:\.git)?"
    pattern += r"(/tree/\w[\w./-]*?)?/?"
    found = re.fullmatch(pattern, re.split("[?#]", typed.strip("<>` \t\r\n"))[0], re.A | re.I)
    if not found or found[1].lower() != login.lower() or ".." in found[0]:
        return ""
    return f"{server}/{login}/{found[2]}{found[3] or ''}"


def read_entries(issues: list[Any], server: str, roster: list[str]) -> list[Entry]:
    rows, entries = {row.lower() for row in roster}, []
    for issue in issues:
        _, heading, typed = (issue.get("body") or "").partition(HEADING)
        if not heading or "pull_request" in issue:
            continue
        login = issue["user"]["login"]
        url = own_url(typed[:500], server, login)
        theirs = f"{server}/{login}/".lower()
        others = [row for row in rows - {url.lower()} if row.startswith(theirs)]
        if not url:
            refusal = f"Give only the URL of a repository of your own: {server}/{login}/NAME"
            entries.append(Entry(issue["number"], "", refusal))
        elif len(others) >= MOST_OF_AN_OWNER:
            refusal = f"You have the limit of {MOST_OF_AN_OWNER} bots here. Push to one of those."
            entries.append(Entry(issue["number"], "", refusal))
        else:
            entries.append(Entry(issue["number"], url))
            rows.add(url.lower())
    return entries[:MOST_IN_A_RUN]


def quoted(text: str) -> str:
    """Wrap the text in a code fence that it cannot close, so it makes no mentions or links."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text[:4000])), default=0))
    return f"{fence}text\n{text[:4000]}\n{fence}"


def refused(cause: str) -> str:
    advice = "Mend that, and then enter the bot with a new issue."
    return f"Your bot was not entered.\n\n{quoted(cause)}\n\n{advice}"


def entered(bot_id: str, standings: list[Any], site: str) -> str:
    link = f"[Its page]({site}/bots/{bot_id}.html) will be there in a few minutes."
    for row in standings:
        if bot_id in [row["id"], *(twin["id"] for twin in row["same_code"])]:
            rank = f"{'provisional ' * row['provisional']}rank {row['rank']} of {len(standings)}"
            record = f"won {row['wins']}, drew {row['draws']}, lost {row['losses']}"
            shared = " It shares that row with the same code." * bool(row["same_code"])
            return f"Your bot has {rank}: {record}.{shared} {link} A push updates it overnight."
    return f"Your bot is registered, and has no rank now. {link}"
