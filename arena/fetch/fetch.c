#include "fetch/fetch.h"

#include "bots/draft.h"
#include "support/helper.h"

#include <unistd.h>

enum { REPORT_MOST_BYTES = 8 << 20 };

void fetched_clear(Fetched *fetched) {
    g_clear_pointer(&fetched->bot, bot_free);
    g_clear_pointer(&fetched->branch, g_free);
    g_clear_pointer(&fetched->commit, g_free);
    g_clear_pointer(&fetched->llm, g_free);
    g_clear_pointer(&fetched->branches, g_strfreev);
}

/* The helper gets only the proxy variables and TMPDIR, and none of the user's git settings or
 * keys. */
static char **helper_environment(void) {
    static const char *const passed[] = {"TMPDIR", "https_proxy", "HTTPS_PROXY", "no_proxy",
                                         "NO_PROXY"};
    char **environment = g_new0(char *, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(passed); i++)
        if (g_getenv(passed[i]))
            environment = g_environ_setenv(environment, passed[i], g_getenv(passed[i]), TRUE);
    return environment;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static GVariant *make_order(const FetchRequest *request) {
    const RepoUrl *repo = request->repo;
    const char *revision = request->revision ? request->revision : repo->revision;
    const char *way = revision                         ? BY_REVISION
                      : request->follows_default       ? BY_BRANCH_OR_DEFAULT
                      : request->branch || !repo->tail ? BY_BRANCH
                      : repo->tail_names_file          ? BY_FILE_URL
                                                       : BY_TREE_URL;
    const char *name = revision ? revision : request->branch ? request->branch : repo->tail;
    return g_variant_ref_sink(g_variant_new(
        "(^ay^ay^ay^ay^ay^ayb)", repo->url, way, or_empty(name), or_empty(request->known_commit),
        or_empty(request->access.ca_file), or_empty(token_for(request->access.token, repo->host)),
        request->access.must_be_public));
}

static GBytes *run_helper(const FetchRequest *request, GError **error) {
    g_autoptr(GVariant) order = make_order(request);
    g_autofree char *program = helper_path("botarena-fetch");
    g_auto(GStrv) environment = helper_environment();
    return helper_filter(&(Filter){.argv = (const char *[]){program, "-", NULL},
                                   .environment = (const char *const *)environment,
                                   .input = g_variant_get_data(order),
                                   .input_size = g_variant_get_size(order),
                                   .most_output = REPORT_MOST_BYTES},
                         error);
}

static bool gather(Draft *draft, GVariant *files, GVariant *paths, GError **error) {
    for (gsize i = 0; i < g_variant_n_children(paths); i++) {
        g_autoptr(GVariant) path = g_variant_get_child_value(paths, i);
        draft_notice(draft, g_variant_get_bytestring(path));
    }
    for (gsize i = 0; i < g_variant_n_children(files); i++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) content = NULL;
        g_variant_get_child(files, i, "(^ay@ay)", &name, &content);
        g_autoptr(GBytes) bytes =
            g_bytes_new(g_variant_get_data(content), g_variant_get_size(content));
        bool wanted = g_strv_contains(MANIFEST_NAMES, name) || draft_wants(draft, name, false);
        if (wanted && !draft_add(draft, name, bytes, error))
            return false;
    }
    return true;
}

static bool read_report(const FetchRequest *request, GBytes *bytes, Fetched *fetched,
                        GError **error) {
    const char *url = request->repo->url, *message;
    g_autoptr(GVariant) report =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(REPORT_TYPE), bytes, FALSE));
    g_autoptr(GVariant) files = NULL;
    g_autoptr(GVariant) paths = NULL;
    int failure, host;
    gboolean on_default_branch, is_public;
    g_variant_get(report, "(i^&ayi^ay^ay@a(ayay)@aayb^aayb)", &failure, &message, &host,
                  &fetched->branch, &fetched->commit, &files, &paths, &on_default_branch,
                  &fetched->branches, &is_public);
    fetched->is_public = is_public;
    fetched->host = (HostState)host;
    fetched->on_default_branch = on_default_branch;
    if (failure || !*fetched->commit)
        return fail(error, failure == FAILURE_INPUT ? FAILURE_INPUT : FAILURE_HOST, "%s: %s", url,
                    *message ? message : "the fetch was cut short");
    if (g_strcmp0(fetched->commit, request->known_commit) == 0)
        return true;
    g_autofree char *origin = request->revision ? g_strconcat(url, "@", request->revision, NULL)
                              : *fetched->branch
                                  ? g_strdup(url)
                                  : g_strdup_printf("%s@%.10s", url, fetched->commit);
    g_autofree char *name = g_path_get_basename(request->repo->repository);
    g_auto(Draft) draft = draft_begin(origin);
    draft.from_git = true;
    draft.bot->visibility = is_public             ? CODE_PUBLIC
                            : request->repo->host ? CODE_PRIVATE
                                                  : CODE_LOCAL;
    if (!gather(&draft, files, paths, error))
        return false;
    draft.bot->commit = g_strdup(fetched->commit);
    fetched->llm = g_strdup(draft.llm);
    fetched->withdrawn = request->heeds_withdrawal && draft.withdrawn;
    return fetched->withdrawn || (fetched->bot = draft_finish(&draft, name, error));
}

bool fetch_bot(const FetchRequest *request, Fetched *fetched, GError **error) {
    const char *tail = request->repo->tail;
    if (request->branch && tail && !g_str_has_prefix(tail, request->branch))
        return fail(error, FAILURE_INPUT,
                    "the URL names one branch (%s), and another was asked for (%s): give just one",
                    tail, request->branch);
    const char *ca_file = request->access.ca_file;
    if (ca_file && access(ca_file, R_OK) != 0)
        return fail_errno(error, FAILURE_USAGE, "cannot read the CA file %s", ca_file);
    g_autoptr(GBytes) report = run_helper(request, error);
    return report && read_report(request, report, fetched, error);
}

bool repository_create(const char *folder, GError **error) {
    g_autofree char *program = helper_path("botarena-fetch");
    Filter filter = {.argv = (const char *[]){program, folder, NULL},
                     .most_output = REPORT_MOST_BYTES};
    g_autoptr(GBytes) output = helper_filter(&filter, error);
    return output && (filter.status == 0 ||
                      fail(error, FAILURE_HOST, "cannot make %s a git repository", folder));
}
