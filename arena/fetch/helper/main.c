/* botarena-fetch: see fetch/report.h.
 *
 * libgit2 parses a stranger's bytes and has no time-outs, so it runs in a child with limits. The
 * parent only waits, explains a child that was killed, and removes the scratch folder: even if
 * botarena dies. */
#include "fetch/helper/git.h"

#include "fetch/report.h"
#include "support/files.h"
#include "support/helper.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEMORY_MIB = 768, CPU_SECONDS = 20 };

bool fail_in_git(GError **error, Failure failure, const char *what) {
    const git_error *last = git_error_last();
    return fail(error, failure, "%s: %.300s", what,
                last && last->message ? last->message : "unknown cause");
}

static void print_report(GVariant *report) {
    file_write("-", g_variant_get_data(report), g_variant_get_size(report), NULL);
}

static void report_failure(Failure failure, const char *message) {
    print_report(g_variant_new("(i^ay^ay^aya(ayay)aay)", failure, message, "", "", NULL, NULL));
}

static void limit(int resource, rlim_t most) {
    setrlimit(resource, &(struct rlimit){most, most + 1});
}

/* What libraries, and in tests the sanitizer, have reserved before any work. */
static rlim_t address_space(void) {
    g_autoptr(GBytes) pages = file_read("/proc/self/statm", 1024, NULL);
    return pages ? g_ascii_strtoull(g_bytes_get_data(pages, NULL), NULL, 10) * (rlim_t)getpagesize()
                 : 0;
}

static bool start_git(const char *ca_file, GError **error) {
    git_libgit2_init();
    for (int level = GIT_CONFIG_LEVEL_PROGRAMDATA; level <= GIT_CONFIG_LEVEL_GLOBAL; level++)
        git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, level, "");
    /* That check guards against hooks and filters, and reading objects runs none. */
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
    return !*ca_file || git_libgit2_opts(GIT_OPT_SET_SSL_CERT_LOCATIONS, ca_file, NULL) == 0 ||
           fail_in_git(error, FAILURE_INPUT, "the CA file holds no certificate");
}

static _Noreturn void fetch_and_report(Fetch *fetch, const char *ca_file) {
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
    if (start_git(ca_file, &error) &&
        (fetch->url[0] == '/' ? find_local_commit(fetch, &error)
                              : find_remote_commit(fetch, &error)) &&
        read_bot_files(fetch, files, paths, &error))
        print_report(g_variant_new("(i^ay^ay^aya(ayay)aay)", 0, "",
                                   fetch->branch ? fetch->branch : "",
                                   git_oid_tostr_s(&fetch->commit), files, paths));
    else
        report_failure(failure_of(error), error->message);
    _exit(0);
}

static void supervise(pid_t child, const sigset_t *awaited) {
    int cause = sigtimedwait(awaited, NULL, &(struct timespec){.tv_sec = TOTAL_SECONDS});
    kill(child, SIGKILL);
    int status = helper_wait(child);
    if (cause < 0)
        report_failure(FAILURE_HOST,
                       "the server is too slow: the fetch took more than the limit of 120 s");
    else if (cause != SIGCHLD || status == 0)
        return;
    else if (WTERMSIG(status) == SIGALRM)
        report_failure(FAILURE_HOST,
                       "the server stalled: it sent nothing of the repository for 30 s");
    else if (WTERMSIG(status) == SIGXCPU)
        report_failure(
            FAILURE_INPUT,
            "the repository inflates hugely: unpacking it took more than the limit of 20 s");
    else
        report_failure(FAILURE_INPUT,
                       "the repository could not be read within the limits on memory and disk");
}

static bool create_repository(const char *folder) {
    git_repository *repository = NULL;
    git_repository_init_options options = {GIT_REPOSITORY_INIT_OPTIONS_VERSION,
                                           GIT_REPOSITORY_INIT_MKDIR, .initial_head = "main"};
    bool created =
        start_git("", NULL) && git_repository_init_ext(&repository, folder, &options) == 0;
    git_repository_free(repository);
    git_libgit2_shutdown();
    return created;
}

int main(int argc, char **argv) {
    if (argc == 2 && argv[1][0] == '/')
        return create_repository(argv[1]) ? 0 : 1;
    if (argc != 5) {
        fputs("botarena-fetch is started by botarena, not by hand\n", stderr);
        return 2;
    }
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    sigprocmask(SIG_BLOCK, &awaited, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);

    g_autoptr(GError) error = NULL;
    g_autofree char *scratch = g_dir_make_tmp("botarena-fetch-XXXXXX", &error);
    pid_t child = scratch ? fork() : -1;
    if (child == 0)
        fetch_and_report(
            &(Fetch){.url = argv[1], .way = argv[2], .name = argv[3], .scratch = scratch}, argv[4]);
    if (child > 0)
        supervise(child, &awaited);
    else
        report_failure(FAILURE_HOST,
                       error ? "cannot make a temporary folder" : "cannot start a process");
    if (scratch)
        folder_remove(scratch);
    return 0;
}
