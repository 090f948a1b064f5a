/* How botarena and botarena-fetch talk.
 *
 * Its arguments are a URL or path, a way of naming a commit, the name, and a CA file; the last two
 * may be empty. It prints one GVariant: a Failure or 0, the message, the branch, the commit, the
 * bot's files with their bytes, and other paths that might explain a missing bot.py.
 *
 * Given only a folder, it creates a repository there instead. */
#pragma once

#define REPORT_TYPE "(iayayaya(ayay)aay)"

#define BY_BRANCH "branch"     /* an empty name is the default branch */
#define BY_TREE_URL "tree"     /* a branch, and perhaps a path after it */
#define BY_FILE_URL "blob"     /* a branch and a file */
#define BY_REVISION "revision" /* as git rev-parse takes it */
