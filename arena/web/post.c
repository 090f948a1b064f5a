/* Checks what a stranger asks for, and queues it. Nothing is fetched or played here. */
#include "routes.h"

#include "dispatcher.h"
#include "engine/start.h"
#include "ladder/submit.h"
#include "ledger/bots.h"
#include "ledger/jobs.h"

#include <microhttpd.h>
#include <string.h>

#define HOUR ((gint64)3600 * G_USEC_PER_SEC)

enum { LONGEST_BRANCH = 250 };

/* Counts a job against the client's address, unless it has had its share. */
static bool take_share(Exchange *exchange) {
    Server *server = exchange->server;
    gint64 now = g_get_monotonic_time();
    g_mutex_lock(&server->counting);
    if (!server->hour_began || now - server->hour_began > HOUR) {
        g_hash_table_remove_all(server->accepted);
        server->hour_began = now;
    }
    int had = GPOINTER_TO_INT(g_hash_table_lookup(server->accepted, exchange->address));
    bool allowed = had < server->settings->jobs_an_hour;
    if (allowed)
        g_hash_table_insert(server->accepted, g_strdup(exchange->address),
                            GINT_TO_POINTER(had + 1));
    else
        exchange->retry_seconds = (int)((server->hour_began + HOUR - now) / G_USEC_PER_SEC) + 1;
    g_mutex_unlock(&server->counting);
    return allowed ||
           refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
                  "Your address has had its %d submissions and challenges for this hour.",
                  server->settings->jobs_an_hour);
}

static bool is_slow_challenge(const Job *job) {
    return job->kind == JOB_CHALLENGE && speed_class(job->cost_us) > 0;
}

/* Submissions, ordinary challenges and slow challenges each have the whole limit, so that none can
 * keep out another. */
static bool has_room(Exchange *exchange, const Job *wanted) {
    g_autoptr(GPtrArray) jobs = ledger_open_jobs(exchange->visit.ledger);
    int alike = 0;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        alike += job->kind == wanted->kind && is_slow_challenge(job) == is_slow_challenge(wanted);
    }
    if (alike < exchange->server->settings->longest_queue)
        return true;
    exchange->retry_seconds = 60;
    return refuse(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                  "The queue is full. Try again in a minute.");
}

static bool same_text(const char *one, const char *other) {
    return one && other ? g_ascii_strcasecmp(one, other) == 0 : one == other;
}

static bool same_request(const SubmitRequest *one, const SubmitRequest *other) {
    return same_text(one->url, other->url) && same_text(one->tail, other->tail) &&
           same_text(one->branch, other->branch) && one->tail_names_file == other->tail_names_file;
}

static Job *find_or_add_job(Exchange *exchange, const Job *wanted) {
    Ledger *ledger = exchange->visit.ledger;
    g_autoptr(Job) open = ledger_open_job_of(ledger, wanted->subject);
    if (!open)
        return has_room(exchange, wanted) && take_share(exchange) ? ledger_add_job(ledger, wanted)
                                                                  : NULL;
    if (same_request(&open->submission, &wanted->submission))
        return g_steal_pointer(&open);
    exchange->retry_seconds = 60;
    refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
           "Another branch of this repository is in the queue. Submit again when it is done.");
    return NULL;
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
    exchange->location =
        g_strconcat(exchange->from_browser ? "jobs/" : "/api/jobs/", job->id, NULL);
    g_auto(JobOutcome) outcome = visit_job(&exchange->visit, g_steal_pointer(&job));
    reply_json(exchange, exchange->from_browser ? MHD_HTTP_SEE_OTHER : MHD_HTTP_ACCEPTED,
               public_job_json(&outcome));
    return true;
}

static bool post_bot(Exchange *exchange) {
    const Server *server = exchange->server;
    const char *url = member_text(exchange->fields, "repo_url"),
               *branch = member_text(exchange->fields, "branch");
    json_t *given_branch = json_object_get(exchange->fields, "branch");
    g_auto(Address) address = {0};
    g_autoptr(GError) error = NULL;
    if (server->settings->closed)
        return refuse(exchange, MHD_HTTP_FORBIDDEN,
                      "This arena takes no submissions from the web.");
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
    SubmitRequest request = {address.url, address.owner, tail,
                             branch && *branch ? (char *)branch : NULL, address.tail_names_file};
    return enqueue(
        exchange, &(Job){.kind = JOB_SUBMIT, .subject = address.repository, .submission = request});
}

/* A form gives it as text, and leaves it empty for the classic start. */
static bool read_seed(const json_t *given, gint64 *seed) {
    const char *text = json_string_value(given);
    *seed = json_integer_value(given);
    if (text)
        return !*text || g_ascii_string_to_signed(text, 10, 0, SEED_MAX, seed, NULL);
    return !given || json_is_null(given) ||
           (json_is_integer(given) && *seed >= 0 && *seed <= SEED_MAX);
}

static bool post_match(Exchange *exchange) {
    const char *ids[] = {member_text(exchange->fields, "bot_a_id"),
                         member_text(exchange->fields, "bot_b_id")};
    gint64 seed;
    if (!ids[0] || !ids[1] || !read_seed(json_object_get(exchange->fields, "seed"), &seed))
        return refuse(
            exchange, MHD_HTTP_BAD_REQUEST,
            "Give bot_a_id and bot_b_id as text, and optionally a seed from 0 to %" G_GINT64_FORMAT
            ".",
            SEED_MAX);
    Job wanted = {.kind = JOB_CHALLENGE, .challenge = {{(char *)ids[0], (char *)ids[1]}, seed}};
    for (int side = 0; side < SIDES; side++) {
        g_autoptr(SubmittedBot) bot = visit_bot(&exchange->visit, ids[side]);
        if (!bot)
            return refuse(exchange, MHD_HTTP_NOT_FOUND, "No bot has the id given as bot_%s_id.",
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
        refuse(exchange, MHD_HTTP_NOT_FOUND, "Only /bots and /matches take a POST.");
    else if (!json_is_object(exchange->fields))
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "The body is neither a JSON object nor a form.");
    else
        (g_str_equal(path, "bots") ? post_bot : post_match)(exchange);
}
