#include "http.h"

#include "fetch/repo_url.h"
#include "fetch/report.h"
#include "protocol.h"

#include <git2/odb_backend.h>
#include <string.h>
#include <unistd.h>

#define NO_COMMIT "the repository has no commit"

typedef struct {
    Fetch *fetch;
    Http http;
    References references;
    git_odb *objects;
} Remote;

static int watch_unpacking(const git_indexer_progress *progress, void *context) {
    alarm(STALL_SECONDS);
    return progress->total_objects > MOST_OBJECTS ? GIT_EUSER : 0;
}

static int check_object(const git_oid *id, void *objects) {
    size_t size = 0;
    git_object_t type;
    git_odb_read_header(&size, &type, objects, id);
    return size > MOST_BYTES;
}

static bool unpack(git_odb *objects, const GString *pack, GError **error) {
    git_odb_writepack *writer;
    git_indexer_progress progress = {0};
    if (git_odb_write_pack(&writer, objects, watch_unpacking, NULL) != 0)
        return fail_in_git(error, FAILURE_HOST, "cannot store the download");
    if (writer->append(writer, pack->str, pack->len, &progress) == 0 &&
        writer->commit(writer, &progress) == 0)
        return git_odb_foreach(objects, check_object, objects) <= 0 ||
               fail(error, FAILURE_INPUT, INFLATES);
    const git_error *last = git_error_last();
    if (progress.total_objects > MOST_OBJECTS)
        return fail(error, FAILURE_INPUT,
                    "the download has more than the limit of 100,000 objects");
    if (last && (last->klass == GIT_ERROR_NOMEMORY ||
                 (strstr(last->message, "exceed") && strstr(last->message, "size"))))
        return fail(error, FAILURE_INPUT, INFLATES);
    return fail_in_git(error, FAILURE_HOST, "cannot read the download");
}

/* Downloads the commits into the scratch repository. If the host refuses a commit, this still
 * succeeds, and the commit is simply missing from that repository. */
static bool download(Remote *remote, const GPtrArray *commits, bool with_history, GError **error) {
    g_autoptr(GString) wants = wants_request(&remote->references, commits, with_history);
    if (!http_post_wants(&remote->http, wants, error))
        return false;
    g_autoptr(GString) pack = wants_read_pack(remote->http.body, error);
    return pack ? unpack(remote->objects, pack, error) : !*error;
}

static const char *commit_of(const Remote *remote, const char *kind, const char *name) {
    g_autofree char *reference = g_strconcat(kind, name, NULL);
    return g_hash_table_lookup(remote->references.commits, reference);
}

static bool has_commit(Remote *remote, const char *digits) {
    git_oid start;
    git_commit *commit;
    if (git_oid_fromstrp(&start, digits) != 0 ||
        git_commit_lookup_prefix(&commit, remote->fetch->repository, &start, strlen(digits)) != 0)
        return false;
    remote->fetch->commit = *git_commit_id(commit);
    return true;
}

/* A host serves a commit only by its full id. To find an abbreviated id, this downloads the history
 * of every branch and searches it. */
static bool search_history(Remote *remote, const char *digits, GError **error) {
    const GPtrArray *branches = remote->references.branches;
    g_autoptr(GPtrArray) commits = g_ptr_array_new();
    for (guint i = 0; i < branches->len; i++)
        g_ptr_array_add(commits, (char *)commit_of(remote, "refs/heads/", branches->pdata[i]));
    if (commits->len > 0 && !download(remote, commits, true, error))
        return strlen(digits) < COMMIT_DIGITS && failure_of(*error) == FAILURE_INPUT &&
               fail_within(error, "give all 40 digits of the commit, so that it can be fetched "
                                  "without the repository's history. With the history, ");
    return has_commit(remote, digits) ||
           fail(error, FAILURE_INPUT, NO_COMMIT " %s: was it pushed?", digits);
}

static bool get_commit(Remote *remote, const char *digits, GError **error) {
    g_autoptr(GPtrArray) commits = g_ptr_array_new();
    g_ptr_array_add(commits, (char *)digits);
    if (strlen(digits) == COMMIT_DIGITS && !download(remote, commits, false, error))
        return false;
    return has_commit(remote, digits) || search_history(remote, digits, error);
}

/* Downloads the commit, tag or branch called `name`. It tries `name` as a commit id first, so that
 * a branch or tag cannot impersonate a commit. */
static bool get_revision(Remote *remote, const char *name, GError **error) {
    g_autofree char *digits = g_ascii_strdown(name, -1);
    const char *commit = commit_of(remote, "refs/tags/", name);
    commit =
        commit ? commit : commit_of(remote, g_str_equal(name, "HEAD") ? "" : "refs/heads/", name);
    if (looks_like_commit(digits) && get_commit(remote, digits, error))
        return true;
    /* If no commit has that abbreviated id, fall back to the branch or tag of that name. A tag such
     * as 20240131 looks like a commit id. */
    bool is_a_name = commit && strlen(digits) < COMMIT_DIGITS;
    if (*error && (!is_a_name || !strstr((*error)->message, NO_COMMIT)))
        return false;
    g_clear_error(error);
    return commit ? get_commit(remote, commit, error)
                  : fail(error, FAILURE_INPUT,
                         "there is no branch or tag '%.200s', and a commit takes 7 to 40 digits",
                         name);
}

static bool make_repository(Remote *remote, GError **error) {
    Fetch *fetch = remote->fetch;
    return (git_repository_init(&fetch->repository, fetch->scratch, true) == 0 &&
            git_repository_odb(&remote->objects, fetch->repository) == 0) ||
           fail_in_git(error, FAILURE_HOST, "cannot prepare to fetch");
}

/* Downloads a revision, and finds out whether the repository is public. A request with a token
 * succeeds either way, so if a token was used, this makes one more request without it. */
static bool download_revision(Remote *remote, bool (*get)(Remote *, const char *, GError **),
                              const char *name, GError **error) {
    if (!make_repository(remote, error) || !get(remote, name, error))
        return false;
    remote->fetch->is_public = remote->fetch->is_public || http_answers_anybody(&remote->http);
    return true;
}

bool find_remote_commit(Fetch *fetch, GError **error) {
    Remote remote = {.fetch = fetch};
    References *references = &remote.references;
    if (!http_open(&remote.http, fetch, error) || !http_get_references(&remote.http, error) ||
        !references_parse(remote.http.body, references, error))
        return false;
    fetch->tags = references->tags;
    fetch->is_public = !*fetch->token || fetch->must_be_public;
    if (g_str_equal(fetch->way, BY_REVISION))
        fetch->revision = g_strdup(fetch->name);
    else if (!choose_branch(fetch, references->branches, references->standard, error))
        return false;
    if (fetch->revision)
        return download_revision(&remote, get_revision, fetch->revision, error);
    const char *commit = commit_of(&remote, "refs/heads/", fetch->branch);
    g_strlcpy(fetch->head, commit, COMMIT_DIGITS + 1);
    if (g_str_equal(commit, fetch->known_commit))
        return git_oid_fromstr(&fetch->commit, commit) == 0;
    return download_revision(&remote, get_commit, commit, error);
}
