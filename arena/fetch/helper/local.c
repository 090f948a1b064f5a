#include "git.h"

#include "fetch/report.h"

#include <string.h>

#define HEADS "refs/heads/"

static bool find_revision(Fetch *fetch, GError **error) {
    git_object *named, *commit;
    if (git_revparse_single(&named, fetch->repository, fetch->name) != 0 ||
        git_object_peel(&commit, named, GIT_OBJECT_COMMIT) != 0)
        return fail(error, FAILURE_INPUT, "the repository has no revision '%s'%s", fetch->name,
                    git_repository_head_unborn(fetch->repository) == 1 ? ": commit the bot first"
                                                                       : "");
    const char *top = git_repository_workdir(fetch->repository);
    if (top && g_str_has_prefix(fetch->url, top))
        fetch->subfolder = g_strdup(fetch->url + strlen(top));
    fetch->commit = *git_object_id(commit);
    return true;
}

static bool find_branch(Fetch *fetch, GError **error) {
    git_strarray references = {0};
    git_reference *head;
    g_autoptr(GPtrArray) branches = g_ptr_array_new();
    git_reference_list(&references, fetch->repository);
    for (size_t i = 0; i < references.count; i++)
        if (g_str_has_prefix(references.strings[i], HEADS))
            g_ptr_array_add(branches, references.strings[i] + strlen(HEADS));
    bool on_branch =
        git_repository_head(&head, fetch->repository) == 0 && git_reference_is_branch(head);
    if (!choose_branch(fetch, branches, on_branch ? git_reference_name(head) + strlen(HEADS) : NULL,
                       error))
        return false;
    g_autofree char *reference = g_strconcat(HEADS, fetch->branch, NULL);
    return git_reference_name_to_id(&fetch->commit, fetch->repository, reference) == 0 ||
           fail_in_git(error, FAILURE_INPUT, "cannot read the branch");
}

bool find_local_commit(Fetch *fetch, GError **error) {
    bool by_revision = g_str_equal(fetch->way, BY_REVISION);
    if (!g_file_test(fetch->url, G_FILE_TEST_IS_DIR))
        return fail(error, FAILURE_INPUT,
                    g_file_test(fetch->url, G_FILE_TEST_EXISTS)
                        ? "this is a file: give its repository's folder"
                        : "the folder is gone");
    int status = git_repository_open_ext(&fetch->repository, fetch->url,
                                         by_revision ? 0 : GIT_REPOSITORY_OPEN_NO_SEARCH, NULL);
    if (status != 0 && status != GIT_ENOTFOUND)
        return fail_in_git(
            error, FAILURE_INPUT,
            "this repository's format, such as reftable or SHA-256, cannot be read: "
            "commit the bot to a repository made by `git -c init.defaultRefFormat=files init "
            "--object-format=sha1`. libgit2 says");
    if (status != 0)
        return fail(error, FAILURE_INPUT,
                    "this is not %s a git repository: run `git init` there and commit the bot",
                    by_revision ? "in" : "the top of");
    return by_revision ? find_revision(fetch, error) : find_branch(fetch, error);
}
