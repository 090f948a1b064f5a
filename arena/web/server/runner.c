#include "web/server/runner.h"

#include "ladder/season.h"
#include "ladder/submit.h"
#include "ledger/archive.h"
#include "ledger/jobs.h"
#include "support/stop.h"
#include "support/text.h"

#include <stdio.h>

/* A job that the server has died in this often may be what kills it. */
enum { MOST_ATTEMPTS = 10 };

struct Runner {
    const Server *server;
    const char *kind;
    Ledger *ledger;
    Lanes *lanes;
    GThread *thread;
    bool ending;     /* under the bell's mutex */
    const char *job; /* the id of the one in hand */
};

static struct {
    GMutex mutex;
    GCond rung;
} bell;

void runners_wake(void) {
    g_mutex_lock(&bell.mutex);
    g_cond_broadcast(&bell.rung);
    g_mutex_unlock(&bell.mutex);
}

static void tell(void *context, const char *state) {
    Runner *runner = context;
    ledger_update_job(runner->ledger, runner->job, (JobUpdate){state}, NULL);
}

/* Gives the bot's id. The URL is checked again: the allowed hosts may have changed since it was
 * queued. */
static char *run_submission(Runner *runner, const json_t *request, GError **error) {
    const Settings *settings = runner->server->settings;
    g_auto(Address) address = {0};
    if (!address_parse_url(row_text(request, "url"), &address, error))
        return NULL;
    if (!g_strv_contains(settings->allowed_hosts, address.host)) {
        failure_set(error, FAILURE_INPUT, "this arena no longer takes repositories from %s",
                    address.host);
        return NULL;
    }
    address.tail = address.tail ? address.tail : g_strdup(row_text(request, "tail"));
    address.tail_names_file = json_is_true(json_object_get(request, "tail_names_file"));
    Submission submission = {{&address, row_text(request, "branch"), NULL, settings->ca_file},
                             SUBMITTER_WEB,
                             settings->bots_of_owner,
                             tell,
                             runner};
    g_autoptr(json_t) bot = submit_bot(runner->ledger, runner->lanes, &submission, error);
    if (!bot)
        return NULL;
    tell(runner, "fighting");
    if (!submit_place(runner->ledger, runner->lanes, bot, &(Placing){0}, error))
        return NULL;
    scorer_catch_up(runner->server->scorer); /* so that "done" comes with the rank */
    return g_strdup(row_text(bot, "id"));
}

static Bot *load_challenger(Ledger *ledger, const char *id, GError **error) {
    g_autoptr(json_t) row = ledger_find_bot(ledger, id);
    if (row && !row_integer(row, "retired"))
        return ledger_load_bot(ledger, row, error);
    failure_set(error, FAILURE_INPUT, "one of the bots was retired");
    return NULL;
}

/* Gives the match's id. */
static char *run_challenge(Runner *runner, const json_t *request, GError **error) {
    Rules rules;
    g_autoptr(Bot) a = season_rules(runner->ledger, &rules, error)
                           ? load_challenger(runner->ledger, row_text(request, "a"), error)
                           : NULL;
    g_autoptr(Bot) b = a ? load_challenger(runner->ledger, row_text(request, "b"), error) : NULL;
    g_autoptr(GPtrArray) fights =
        b ? lanes_play(
                runner->lanes,
                &(Batch){&(Fixture){{a, b}, &rules, row_integer(request, "seed"), .counts = true},
                         1},
                error)
          : NULL;
    g_autoptr(json_t) row =
        fights ? archive_record(runner->ledger, fights->pdata[0], "challenge", error) : NULL;
    return g_strdup(row_text(row, "id"));
}

static void log_problem(const GError *problem) {
    g_autofree char *message = text_printable(problem->message);
    fprintf(stderr, "warning: %s\n", message);
}

/* The public hears what was wrong with a bot or its repository, and only the log what is wrong
 * here. */
static char *explain(const GError *problem) {
    if (failure_of(problem) == FAILURE_INPUT || g_str_has_prefix(problem->message, "https://"))
        return text_printable(problem->message);
    log_problem(problem);
    return g_strdup(
        "the arena had a problem of its own, which is not the bot's fault: try again later");
}

static bool run_job(Runner *runner, const json_t *job, GError **error) {
    bool submission = g_str_equal(runner->kind, JOB_SUBMIT);
    g_autoptr(json_t) request = json_loads(row_text(job, "request"), 0, NULL);
    g_autoptr(GError) problem = NULL;
    const char *id = runner->job = row_text(job, "id");
    if (row_integer(job, "attempts") >= MOST_ATTEMPTS)
        return ledger_update_job(
            runner->ledger, id,
            (JobUpdate){"failed", .error = "the server died each time that it tried this"}, error);
    if (!ledger_update_job(runner->ledger, id, (JobUpdate){submission ? "fetching" : "fighting", 1},
                           error))
        return false;
    g_autofree char *made =
        (submission ? run_submission : run_challenge)(runner, request, &problem);
    if (made)
        return ledger_update_job(
            runner->ledger, id,
            (JobUpdate){"done", 0, submission ? made : NULL, submission ? NULL : made}, error);
    if (stop_requested())
        return ledger_update_job(runner->ledger, id, (JobUpdate){"queued", -1}, error);
    g_autofree char *explanation = explain(problem);
    return ledger_update_job(runner->ledger, id, (JobUpdate){"failed", .error = explanation},
                             error);
}

/* Looks under the bell's mutex, so that no ring is missed. NULL once the runner is to end. */
static json_t *await_job(Runner *runner) {
    json_t *job = NULL;
    g_mutex_lock(&bell.mutex);
    while (!runner->ending &&
           (stop_requested() || !(job = ledger_oldest_open_job(runner->ledger, runner->kind)))) {
        g_autoptr(GError) error = NULL;
        if (!ledger_ok(runner->ledger, &error))
            log_problem(error);
        g_cond_wait_until(&bell.rung, &bell.mutex,
                          g_get_monotonic_time() + (gint64)5 * G_USEC_PER_SEC);
    }
    g_mutex_unlock(&bell.mutex);
    return job;
}

static void *run_jobs(void *data) {
    for (json_t *job; (job = await_job(data)); json_decref(job)) {
        g_autoptr(GError) error = NULL;
        if (!run_job(data, job, &error)) {
            log_problem(error);
            g_usleep(G_USEC_PER_SEC);
        }
    }
    return NULL;
}

Runner *runner_start(const Server *server, const char *kind, GError **error) {
    const Settings *settings = server->settings;
    g_autoptr(Ledger) ledger = ledger_open(settings->home, HOME_CHANGE, error);
    g_autoptr(Lanes) lanes =
        lanes_new(settings->sandbox, g_str_equal(kind, JOB_SUBMIT) ? settings->jobs : 1, false);
    if (!ledger || !lanes_check(lanes, error))
        return NULL;
    Runner *runner = g_new0(Runner, 1);
    *runner = (Runner){server, kind, g_steal_pointer(&ledger), g_steal_pointer(&lanes)};
    runner->thread = g_thread_new(kind, run_jobs, runner);
    return runner;
}

void runner_join(Runner *runner) {
    g_mutex_lock(&bell.mutex);
    runner->ending = true;
    g_cond_broadcast(&bell.rung);
    g_mutex_unlock(&bell.mutex);
    g_thread_join(runner->thread);
    lanes_free(runner->lanes);
    ledger_close(runner->ledger);
    g_free(runner);
}
