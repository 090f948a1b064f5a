#include "git.h"

#include "fetch/repo_url.h"
#include "fetch/report.h"
#include "support/text.h"

#include <string.h>

enum { MOST_LISTED = 8 };

static bool fail_no_branch(const GPtrArray *branches, const char *wanted, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < MIN(branches->len, MOST_LISTED); i++)
        g_string_append_printf(known, "%s%.80s", i ? ", " : "", (char *)branches->pdata[i]);
    if (branches->len > MOST_LISTED)
        g_string_append(known, ", ...");
    if (!wanted)
        return fail(error, FAILURE_INPUT, "the repository has no default branch: name one of %s",
                    known->str);
    return fail(error, FAILURE_INPUT, SAYS_NO_BRANCH " '%.200s'. The branches are: %s", wanted,
                known->str);
}

/* Returns the path that follows `branch` in `name`, or NULL if `name` does not start with that
 * branch. A branch's name may contain slashes, so a URL alone does not show where the name ends.
 * Git does not allow both "a" and "a/b" as branches, so at most one branch matches. */
static const char *path_after(const char *name, const char *branch, bool path_may_follow) {
    const char *rest = g_str_has_prefix(name, branch) ? name + strlen(branch) : NULL;
    if (rest && *rest == '/' && path_may_follow)
        return rest + 1;
    return rest && !*rest ? rest : NULL;
}

static bool check_at_top(const Fetch *fetch, const char *path, GError **error) {
    return (g_str_equal(fetch->way, BY_FILE_URL) ? !strchr(path, '/') : !*path) ||
           fail(error, FAILURE_INPUT,
                "the URL " SAYS_SUBFOLDER " (%.200s), but bot.py must be at the top of the "
                "repository",
                path);
}

static bool has_branch(GPtrArray *branches, const char *name) {
    return name && g_ptr_array_find_with_equal_func(branches, name, g_str_equal, NULL);
}

static bool take_branch(Fetch *fetch, const char *branch, const char *standard, GError **error) {
    fetch->on_default_branch = g_strcmp0(branch, standard) == 0;
    g_autofree char *printable = text_line(branch, 250);
    fetch->branch = g_strdup(branch);
    return g_str_equal(printable, branch) ||
           fail(error, FAILURE_INPUT, "the branch's name is too long, or is not plain UTF-8 text");
}

/* Returns the tag or commit id at the start of `fetch->name`, or NULL if there is none. */
static char *revision_in(const Fetch *fetch, const char *first, bool whole_commit) {
    for (guint i = 0; fetch->tags && i < fetch->tags->len && !whole_commit; i++)
        if (path_after(fetch->name, fetch->tags->pdata[i], true))
            return g_strdup(fetch->tags->pdata[i]);
    return looks_like_commit(first) ? g_strdup(first) : NULL;
}

bool choose_branch(Fetch *fetch, GPtrArray *branches, const char *standard, GError **error) {
    bool in_url = g_str_equal(fetch->way, BY_TREE_URL) || g_str_equal(fetch->way, BY_FILE_URL);
    fetch->branches = g_ptr_array_ref(branches);
    if (g_str_equal(fetch->way, BY_BRANCH_OR_DEFAULT) && !has_branch(branches, fetch->name) &&
        has_branch(branches, standard))
        fetch->name = "";
    const char *path = *fetch->name ? path_after(fetch->name, "HEAD", in_url) : "";
    if (branches->len == 0)
        return fail(error, FAILURE_INPUT,
                    "the repository is empty: commit bot.py and bot.yaml to it, and push them");
    if (path && has_branch(branches, standard))
        return check_at_top(fetch, path, error) && take_branch(fetch, standard, standard, error);
    if (path)
        return fail_no_branch(branches, NULL, error);
    g_autofree char *first = g_strndup(fetch->name, strcspn(fetch->name, "/"));
    /* A full commit id is never looked up as a branch name. Otherwise a branch with that name could
     * impersonate the commit. */
    bool whole_commit = in_url && looks_like_commit(first) && strlen(first) == COMMIT_DIGITS;
    for (guint i = 0; i < branches->len && !whole_commit; i++)
        if ((path = path_after(fetch->name, branches->pdata[i], in_url)))
            return check_at_top(fetch, path, error) &&
                   take_branch(fetch, branches->pdata[i], standard, error);
    if (!in_url || !(fetch->revision = revision_in(fetch, first, whole_commit)))
        return fail_no_branch(branches, fetch->name, error);
    return check_at_top(fetch, path_after(fetch->name, fetch->revision, true), error);
}
