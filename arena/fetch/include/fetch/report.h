/* How botarena and botarena-fetch talk: one GVariant each way, on its stdin and stdout.
 *
 * The order has a URL or path; a way of naming a commit, and the name; a commit that need not be
 * downloaded; a CA file; a token; and whether the repository must be a public one. All but the
 * first two may be empty. None is an argument, since any user can read those.
 *
 * The report has a Failure or 0, the message, a HostState, the branch,
 * the commit, the bot's files with their bytes, bot.yaml first, and other paths that might explain
 * a missing one. It ends with whether that branch is the default one, the names of all the
 * branches (none if there are very many), and whether the repository is known to be public.
 *
 * Given a folder as its argument, it creates a repository there instead. */
#pragma once

#define ORDER_TYPE "(ayayayayayayb)"
#define REPORT_TYPE "(iayiayaya(ayay)aaybaayb)"

/* What trying again and again has shown. A busy host answers, and is throttling or out of order. */
typedef enum { HOST_FINE, HOST_BUSY, HOST_UNREACHED } HostState;

#define BY_BRANCH "branch"             /* an empty name is the default branch */
#define BY_BRANCH_OR_DEFAULT "renamed" /* the default branch stands in for one that is gone */
#define BY_TREE_URL "tree"             /* a branch or commit, and perhaps a path after it */
#define BY_FILE_URL "blob"             /* a branch or commit, and a file */
#define BY_REVISION                                                                                \
    "revision" /* a commit, branch or tag; or for a folder, as git rev-parse takes */

/* Words of the failures that no push can mend, by which a page knows what to advise. */
#define SAYS_PRIVATE "missing or private"
#define SAYS_SUBFOLDER "points into a subfolder"
#define SAYS_NO_BRANCH "there is no branch"
#define SAYS_TAKEN_DOWN "the host has taken the repository down"
