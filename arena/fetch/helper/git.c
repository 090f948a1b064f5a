#include "git.h"

bool fail_in_git(GError **error, Failure failure, const char *what) {
    const git_error *last = git_error_last();
    return fail(error, failure, "%s: %.300s", what,
                last && last->message ? last->message : "unknown cause");
}
