/* The protocol between botarena and botarena-fetch. botarena-fetch reads one GVariant (the order)
 * from stdin, and writes one GVariant (the report) to stdout.
 *
 * The order's fields are: a URL or path; one of the BY_ constants below; the name to look up in
 * that way; a known commit, which need not be downloaded; a CA file; a token; and whether the
 * repository must be public. All but the first two may be empty. None is passed as an argument,
 * because any user of the machine can read a process's arguments.
 *
 * The report's fields are: a Failure, or 0; the error message; a HostState; the branch; the commit;
 * the bot's files with their contents, bot.yaml first; other paths that might explain a missing
 * file; whether the branch is the default branch; the names of all branches (none if there are very
 * many); and whether the repository is known to be public.
 *
 * If its argument is a folder, botarena-fetch creates a repository there instead. */
#pragma once

#define ORDER_TYPE "(ayayayayayayb)"
#define REPORT_TYPE "(iayiayaya(ayay)aaybaayb)"

/* What repeated attempts showed about the git host. HOST_BUSY means that the host answers, but is
 * throttling requests or is out of order. */
typedef enum { HOST_FINE, HOST_BUSY, HOST_UNREACHED } HostState;

#define BY_BRANCH "branch"             /* an empty name is the default branch */
#define BY_BRANCH_OR_DEFAULT "renamed" /* a branch, or the default branch if that is gone */
#define BY_TREE_URL "tree"             /* a branch or commit, and perhaps a path after it */
#define BY_FILE_URL "blob"             /* a branch or commit, and a file */
/* A commit, branch or tag. For a local folder, anything that git rev-parse accepts. */
#define BY_REVISION "revision"

/* These phrases appear in the error message when pushing a new commit would not fix the failure.
 * Web pages look for them to choose what advice to show. */
#define SAYS_PRIVATE "missing or private"
#define SAYS_SUBFOLDER "points into a subfolder"
#define SAYS_NO_BRANCH "there is no branch"
#define SAYS_TAKEN_DOWN "the host has taken the repository down"
