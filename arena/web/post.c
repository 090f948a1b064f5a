/* Checks what a stranger asks for, and queues it. Nothing is fetched or played here. */
#include "routes.h"

#include "dispatcher.h"
#include "engine/start.h"
#include "ladder/submit.h"
#include "ledger/bots.h"
#include "ledger/jobs.h"

#include <math.h>
#include <microhttpd.h>
#include <string.h>

enum { LONGEST_BRANCH = 250, MOST_BRANCHES_WAITING = 3 };

static bool is_slow_challenge(const Job *job) {
    return job->kind == JOB_CHALLENGE && speed_class(job->cost_us) > 0;
}

static bool names_a_branch(const Job *job) {
    return job->submission.branch || job->submission.tail;
}

/* Submissions, ordinary challenges and slow challenges each have the whole limit, so that none can
 * keep out another. Nor can a repository's other branches keep out its default one. */
static bool has_room(Exchange *exchange, const Job *wanted) {
    g_autoptr(GPtrArray) jobs = ledger_open_jobs(exchange->visit.ledger);
    int alike = 0, branches = 0;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        alike += job->kind == wanted->kind && is_slow_challenge(job) == is_slow_challenge(wanted);
        branches +=
            names_a_branch(job) && names_a_branch(wanted) && jobs_share_a_fetch(job, wanted);
    }
    if (branches < MOST_BRANCHES_WAITING)
        return alike < exchange->server->settings->longest_queue || refuse_as_full(exchange);
    exchange->retry_seconds = 60;
    return refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
                  "%d branches of this repository are in the queue. Submit again in a minute.",
                  branches);
}

static Job *find_or_add_job(Exchange *exchange, const Job *wanted) {
    const Server *server = exchange->server;
    Ledger *ledger = exchange->visit.ledger;
    Job *open = ledger_open_job_of(ledger, wanted->subject);
    if (open) {
        ledger_ask_again(ledger, open->id);
        return open;
    }
    return has_room(exchange, wanted) &&
                   take_share(exchange, server->job_allowance, server->settings->jobs_an_hour,
                              "submissions and challenges")
               ? ledger_add_job(ledger, wanted)
               : NULL;
}

static bool enqueue(Exchange *exchange, const Job *wanted) {
    Ledger *ledger = exchange->visit.ledger;
    g_autoptr(GError) error = NULL;
    ledger_begin(ledger);
    g_autoptr(Job) job = find_or_add_job(exchange, wanted);
    if (!ledger_commit(ledger, &error))
        return refuse_for_host(exchange, error);
    if (!job)
        return false;
    dispatcher_wake(exchange->server->dispatcher);
    g_auto(JobOutcome) outcome = visit_job(&exchange->visit, g_steal_pointer(&job));
    reply_with_job(exchange, outcome.job->id, public_job_json(&outcome));
    return true;
}

static bool post_bot(Exchange *exchange) {
    const Server *server = exchange->server;
    const char *url = member_text(exchange->visit.fields, "repo_url"),
               *branch = member_text(exchange->visit.fields, "branch");
    json_t *given_branch = json_object_get(exchange->visit.fields, "branch");
    g_auto(Address) address = {0};
    g_autoptr(GError) error = NULL;
    if (server->settings->closed)
        return refuse(exchange, MHD_HTTP_FORBIDDEN,
                      "This arena takes no submissions from the web.");
    if (url && !check_fields(exchange, (const char *[]){"repo_url", "branch", NULL}, false))
        return false;
    if (!url ||
        (branch ? strlen(branch) > LONGEST_BRANCH : given_branch && !json_is_null(given_branch)))
        return refuse(exchange, MHD_HTTP_BAD_REQUEST,
                      "Give repo_url, and optionally branch, as text.");
    if (!address_parse_url(url, &address, &error) || !submit_check_address(&address, &error))
        return refuse(exchange, MHD_HTTP_BAD_REQUEST, "%s", error->message);
    if (!g_strv_contains(server->settings->allowed_hosts, address.host))
        return refuse(exchange, MHD_HTTP_BAD_REQUEST, "This arena takes repositories only from %s.",
                      server->hosts);
    if (ledger_is_barred(exchange->visit.ledger, address.owner, address.repository,
                         branch ? branch : address.tail))
        return refuse(exchange, MHD_HTTP_FORBIDDEN,
                      "The operator has retired this bot or its owner.");
    g_autofree char *tail = address.tail ? g_utf8_make_valid(address.tail, -1) : NULL;
    SubmitRequest request = {address.url,
                             address.repository,
                             address.owner,
                             tail,
                             branch && *branch ? (char *)branch : NULL,
                             address.tail_names_file};
    const char *named = request.branch ? request.branch : tail;
    g_autofree char *subject = g_strjoin(" ", address.repository, named, NULL);
    return enqueue(exchange, &(Job){.kind = JOB_SUBMIT, .subject = subject, .submission = request});
}

/* A form gives it as text, which is empty for the classic start, and may be as in 1e3 or 5.0. */
static bool read_seed(const json_t *given, gint64 *seed) {
    const char *text = json_string_value(given);
    char *rest = "";
    double number = text ? g_ascii_strtod(text, &rest) : json_number_value(given);
    bool whole = !*rest && number >= 0 && number <= (double)SEED_MAX && number == floor(number);
    *seed = whole ? (gint64)number : 0;
    return whole && (text || !given || json_is_null(given) || json_is_number(given));
}

static bool post_match(Exchange *exchange) {
    const char *ids[] = {member_text(exchange->visit.fields, "bot_a_id"),
                         member_text(exchange->visit.fields, "bot_b_id")};
    gint64 seed;
    if (!ids[0] || !ids[1])
        return refuse(exchange, MHD_HTTP_BAD_REQUEST, "Give bot_a_id and bot_b_id as text.");
    if (!check_fields(exchange, (const char *[]){"bot_a_id", "bot_b_id", "seed", "watch", NULL},
                      false))
        return false;
    if (!read_seed(json_object_get(exchange->visit.fields, "seed"), &seed))
        return refuse(exchange, MHD_HTTP_BAD_REQUEST,
                      "The seed must be a whole number from 0 to %" G_GINT64_FORMAT ".", SEED_MAX);
    Job wanted = {.kind = JOB_CHALLENGE, .challenge = {{(char *)ids[0], (char *)ids[1]}, seed}};
    for (int side = 0; side < SIDES; side++) {
        g_autoptr(SubmittedBot) bot = visit_ranked_bot(&exchange->visit, ids[side]);
        if (!bot)
            return refuse(exchange, MHD_HTTP_NOT_FOUND,
                          "No bot on the ladder has the id given as bot_%s_id.",
                          WINNER_NAMES[side]);
        wanted.cost_us = MAX(wanted.cost_us, bot->cost_us);
    }
    g_autofree char *subject = g_strdup_printf("%s %s %" G_GINT64_FORMAT, ids[0], ids[1], seed);
    wanted.subject = subject;
    return enqueue(exchange, &wanted);
}

void answer_post(Exchange *exchange) {
    const char *path =
        exchange->path + (g_str_has_prefix(exchange->path, "api/") ? strlen("api/") : 0);
    if (!g_str_equal(path, "bots") && !g_str_equal(path, "matches"))
        refuse(exchange, MHD_HTTP_NOT_FOUND, "Only /bots, /matches and /try take a POST.");
    else
        (g_str_equal(path, "bots") ? post_bot : post_match)(exchange);
}
