#include "fetch/helper/git.h"

#include <string.h>
#include <unistd.h>

#define HEADS "refs/heads/"

static const char *passed_limit;

static int watch_transfer(const git_indexer_progress *progress, void *context) {
    alarm(STALL_SECONDS);
    if (progress->total_objects > MOST_OBJECTS)
        passed_limit = "the repository has more than the limit of 100,000 objects";
    else if (progress->received_bytes > MOST_BYTES)
        passed_limit = "the repository is larger than the limit of 50 MiB";
    return passed_limit ? -1 : 0;
}

static int refuse_credentials(git_credential **out, const char *url, const char *user,
                              unsigned types, void *context) {
    return GIT_EAUTH;
}

static bool explain(int status, GError **error) {
    const git_error *last = git_error_last();
    const char *cause = last && last->message ? last->message : "";
    if (passed_limit)
        return fail(error, FAILURE_INPUT, "%s", passed_limit);
    /* GitHub answers a missing repository as it does a private one: by asking who we are. */
    if (status == GIT_EAUTH || strstr(cause, "code: 404") || strstr(cause, "code: 403") ||
        strstr(cause, "authenticat"))
        return fail(error, FAILURE_INPUT,
                    "the repository is missing or private: check the URL, and that it is public");
    if (strstr(cause, "redirect"))
        return fail_in_git(error, FAILURE_INPUT,
                           "the server redirects elsewhere, which is not followed");
    if (strstr(cause, "content-type"))
        return fail(error, FAILURE_INPUT, "the server's answer is not that of a git repository");
    if (last &&
        (last->klass == GIT_ERROR_NOMEMORY || (strstr(cause, "exceed") && strstr(cause, "size"))))
        return fail(error, FAILURE_INPUT, INFLATES);
    if (status == GIT_ECERTIFICATE)
        return fail_in_git(error, FAILURE_HOST,
                           "the server's certificate is not trusted (--ca-file adds an authority)");
    return fail_in_git(error, FAILURE_HOST, "cannot fetch");
}

static bool find_branch(Fetch *fetch, git_remote *remote, GError **error) {
    const git_remote_head **heads;
    size_t count = 0;
    git_buf standard = {0};
    g_autoptr(GPtrArray) branches = g_ptr_array_new();
    git_remote_ls(&heads, &count, remote);
    for (size_t i = 0; i < count; i++)
        if (g_str_has_prefix(heads[i]->name, HEADS))
            g_ptr_array_add(branches, heads[i]->name + strlen(HEADS));
    bool has_default =
        git_remote_default_branch(&standard, remote) == 0 && g_str_has_prefix(standard.ptr, HEADS);
    if (!choose_branch(fetch, branches, has_default ? standard.ptr + strlen(HEADS) : NULL, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (g_str_has_prefix(heads[i]->name, HEADS) &&
            g_str_equal(heads[i]->name + strlen(HEADS), fetch->branch))
            fetch->commit = heads[i]->oid;
    return true;
}

static int check_object(const git_oid *id, void *database) {
    size_t size = 0;
    git_object_t type;
    git_odb_read_header(&size, &type, database, id);
    return size > MOST_BYTES;
}

static bool check_objects(git_repository *repository, GError **error) {
    git_odb *database;
    if (git_repository_odb(&database, repository) != 0)
        return fail_in_git(error, FAILURE_HOST, "cannot read the download");
    return git_odb_foreach(database, check_object, database) <= 0 ||
           fail(error, FAILURE_INPUT, INFLATES);
}

bool find_remote_commit(Fetch *fetch, GError **error) {
    git_fetch_options options = GIT_FETCH_OPTIONS_INIT;
    git_remote_connect_options connecting = GIT_REMOTE_CONNECT_OPTIONS_INIT;
    options.callbacks.transfer_progress = watch_transfer;
    options.callbacks.credentials = refuse_credentials;
    options.proxy_opts.type = GIT_PROXY_AUTO;
    options.download_tags = GIT_REMOTE_DOWNLOAD_TAGS_NONE;
    /* This still follows a redirect within the host, which a renamed repository needs. */
    options.follow_redirects = connecting.follow_redirects = GIT_REMOTE_REDIRECT_NONE;
    connecting.callbacks = options.callbacks;
    connecting.proxy_opts = options.proxy_opts;

    git_remote *remote;
    if (git_repository_init(&fetch->repository, fetch->scratch, true) != 0 ||
        git_remote_create_anonymous(&remote, fetch->repository, fetch->url) != 0)
        return fail_in_git(error, FAILURE_HOST, "cannot prepare to fetch");
    int status = git_remote_connect_ext(remote, GIT_DIRECTION_FETCH, &connecting);
    if (status != 0)
        return explain(status, error);
    if (!find_branch(fetch, remote, error))
        return false;
    g_autofree char *reference = g_strconcat(HEADS, fetch->branch, NULL);
    status = git_remote_download(remote, &(git_strarray){&reference, 1}, &options);
    return status == 0 ? check_objects(fetch->repository, error) : explain(status, error);
}
