/* The entry point of botarena-fetch. See fetch/report.h for its input and output.
 *
 * libcurl and libgit2 parse untrusted data, so they run in a child process with resource limits.
 * The parent only waits, reports why the child was killed if it was, and removes the scratch
 * folder. The folder is removed even if botarena dies. */
#include "git.h"

#include "fetch/repo_url.h"
#include "support/files.h"
#include "support/helper.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEMORY_MIB = 768, CPU_SECONDS = 20, ORDER_MOST_BYTES = 1 << 20 };
enum { MOST_BRANCHES_LISTED = 2000, LONGEST_BRANCH_BYTES = 1000 };

#define REPORT_FORMAT "(i^ayi^ay^aya(ayay)aaybaayb)"

static void print_report(GVariant *report) {
    file_write("-", g_variant_get_data(report), g_variant_get_size(report), NULL);
}

static void report_failure(const Fetch *fetch, Failure failure, const char *message) {
    print_report(g_variant_new(REPORT_FORMAT, failure, message, fetch->host, "", fetch->head, NULL,
                               NULL, FALSE, NULL, FALSE));
}

static void report_slow_host(Fetch *fetch, const char *message) {
    fetch->host = HOST_BUSY;
    report_failure(fetch, FAILURE_HOST, message);
}

static void limit(int resource, rlim_t most) {
    setrlimit(resource, &(struct rlimit){most, most + 1});
}

/* Returns the bytes of address space that are already reserved before any work: by libraries and,
 * in tests, by the sanitizer. */
static rlim_t address_space(void) {
    g_autoptr(GBytes) pages = file_read("/proc/self/statm", 1024, NULL);
    return pages ? g_ascii_strtoull(g_bytes_get_data(pages, NULL), NULL, 10) * (rlim_t)getpagesize()
                 : 0;
}

static void start_git(void) {
    git_libgit2_init();
    for (int level = GIT_CONFIG_LEVEL_PROGRAMDATA; level <= GIT_CONFIG_LEVEL_GLOBAL; level++)
        git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, level, "");
    /* Accept a repository that another user owns. The owner check guards against hooks and filters,
     * and this program only reads objects, which runs neither. */
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
}

/* Some messages quote the server, which could echo the token, so the token is removed. */
static void report_error(const Fetch *fetch, const GError *error) {
    g_autoptr(GString) message = g_string_new(error->message);
    if (*fetch->token)
        g_string_replace(message, fetch->token, "(the token)", 0);
    report_failure(fetch, failure_of(error), message->str);
}

static GVariantBuilder *list_branches(const GPtrArray *branches) {
    GVariantBuilder *names = g_variant_builder_new(G_VARIANT_TYPE("aay"));
    for (guint i = 0; branches && branches->len <= MOST_BRANCHES_LISTED && i < branches->len; i++)
        if (strlen(branches->pdata[i]) <= LONGEST_BRANCH_BYTES)
            g_variant_builder_add(names, "^ay", branches->pdata[i]);
    return names;
}

static _Noreturn void fetch_and_report(Fetch *fetch) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_IGN);
    limit(RLIMIT_AS, address_space() + ((rlim_t)MEMORY_MIB << 20));
    limit(RLIMIT_CPU, CPU_SECONDS);
    limit(RLIMIT_FSIZE, 2 * MOST_BYTES);
    limit(RLIMIT_CORE, 0);
    alarm(STALL_SECONDS);
    GError *error = NULL;
    GVariantBuilder *files = g_variant_builder_new(G_VARIANT_TYPE("a(ayay)")),
                    *paths = g_variant_builder_new(G_VARIANT_TYPE("aay"));
    start_git();
    bool found = (fetch->url[0] == '/' ? find_local_commit : find_remote_commit)(fetch, &error);
    g_autofree char *commit = g_strdup(git_oid_tostr_s(&fetch->commit));
    if (found &&
        (g_str_equal(commit, fetch->known_commit) || read_bot_files(fetch, files, paths, &error)))
        print_report(g_variant_new(
            REPORT_FORMAT, 0, "", HOST_FINE, fetch->branch ? fetch->branch : "", commit, files,
            paths, fetch->on_default_branch, list_branches(fetch->branches), fetch->is_public));
    else
        report_error(fetch, error);
    _exit(0);
}

static void supervise(Fetch *fetch, pid_t child, const sigset_t *awaited) {
    int cause = sigtimedwait(awaited, NULL, &(struct timespec){.tv_sec = TOTAL_SECONDS});
    kill(child, SIGKILL);
    int status = helper_wait(child);
    if (cause < 0)
        report_slow_host(fetch,
                         "the server is too slow: the fetch took more than the limit of 120 s");
    else if (cause != SIGCHLD || status == 0)
        return;
    else if (WIFEXITED(status))
        report_failure(fetch, FAILURE_HOST, "botarena-fetch met a fault of its own");
    else if (WTERMSIG(status) == SIGALRM)
        report_slow_host(fetch, "the server stalled: it sent nothing of the repository for 30 s");
    else if (WTERMSIG(status) == SIGXCPU)
        report_failure(
            fetch, FAILURE_INPUT,
            "the repository inflates hugely: unpacking it took more than the limit of 20 s");
    else
        report_failure(fetch, FAILURE_INPUT,
                       "the repository could not be read within the limits on memory and disk");
}

static bool create_repository(const char *folder) {
    git_repository *repository = NULL;
    git_repository_init_options options = {.version = GIT_REPOSITORY_INIT_OPTIONS_VERSION,
                                           .flags = GIT_REPOSITORY_INIT_MKDIR,
                                           .initial_head = "main"};
    start_git();
    bool created = git_repository_init_ext(&repository, folder, &options) == 0;
    git_repository_free(repository);
    git_libgit2_shutdown();
    return created;
}

int main(int argc, char **argv) {
    if (argc == 2 && argv[1][0] == '/')
        return create_repository(argv[1]) ? 0 : 1;
    g_autoptr(GBytes) input = argc == 2 && g_str_equal(argv[1], "-")
                                  ? file_read("/dev/stdin", ORDER_MOST_BYTES, NULL)
                                  : NULL;
    if (!input) {
        fputs("botarena-fetch is started by botarena, not by hand\n", stderr);
        return 2;
    }
    g_autoptr(GVariant) order =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ORDER_TYPE), input, FALSE));
    Fetch fetch = {.head = mmap(NULL, COMMIT_DIGITS + 1, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0)};
    if (fetch.head == MAP_FAILED)
        return 1;
    g_variant_get(order, "(^&ay^&ay^&ay^&ay^&ay^&ayb)", &fetch.url, &fetch.way, &fetch.name,
                  &fetch.known_commit, &fetch.ca_file, &fetch.token, &fetch.must_be_public);
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    sigprocmask(SIG_BLOCK, &awaited, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);

    g_autoptr(GError) error = NULL;
    g_autofree char *scratch = g_dir_make_tmp("botarena-fetch-XXXXXX", &error);
    pid_t child = scratch ? fork() : -1;
    fetch.scratch = scratch;
    if (child == 0)
        fetch_and_report(&fetch);
    if (child > 0)
        supervise(&fetch, child, &awaited);
    else
        report_failure(&fetch, FAILURE_HOST,
                       error ? "cannot make a temporary folder" : "cannot start a process");
    if (scratch)
        folder_remove(scratch);
    return 0;
}
