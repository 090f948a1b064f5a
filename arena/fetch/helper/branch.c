#include "fetch/helper/git.h"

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
    return fail(error, FAILURE_INPUT, "there is no branch '%.200s'. The branches are: %s", wanted,
                known->str);
}

/* In a URL only the repository knows where the branch's name ends. Git allows no branch to be a
 * folder of another, so at most one fits. */
static const char *path_after(const char *name, const char *branch, bool path_may_follow) {
    const char *rest = g_str_has_prefix(name, branch) ? name + strlen(branch) : NULL;
    if (rest && *rest == '/' && path_may_follow)
        return rest + 1;
    return rest && !*rest ? rest : NULL;
}

bool choose_branch(Fetch *fetch, const GPtrArray *branches, const char *standard, GError **error) {
    const char *wanted = *fetch->name ? fetch->name : standard;
    if (branches->len == 0)
        return fail(error, FAILURE_INPUT,
                    "the repository is empty: commit bot.py and bot.yaml to it, and push them");
    for (guint i = 0; wanted && i < branches->len; i++) {
        const char *path =
            path_after(wanted, branches->pdata[i], !g_str_equal(fetch->way, BY_BRANCH));
        if (!path)
            continue;
        if (g_str_equal(fetch->way, BY_FILE_URL) ? strchr(path, '/') != NULL : *path != '\0')
            return fail(error, FAILURE_INPUT,
                        "the URL points into a subfolder (%.200s), but bot.py must be at the top "
                        "of the repository",
                        path);
        fetch->branch = g_strdup(branches->pdata[i]);
        g_autofree char *printable = text_line(fetch->branch, 250);
        return g_str_equal(printable, fetch->branch) ||
               fail(error, FAILURE_INPUT,
                    "the branch's name is too long, or is not plain UTF-8 text");
    }
    return fail_no_branch(branches, *fetch->name ? wanted : NULL, error);
}
