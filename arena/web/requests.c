#include "requests.h"

#include "bots/examples.h"
#include "dispatcher.h"
#include "ladder/submit.h"
#include "ledger/jobs.h"
#include "support/print.h"
#include "support/text.h"

enum { MOST_BRANCHES_WAITING = 3 };

/* Is false. */
G_GNUC_PRINTF(4, 5)
static bool turn_away(Visitor *visitor, RefusalKind kind, int retry_seconds, const char *format,
                      ...) {
    visitor->refusal = (Refusal){kind, retry_seconds};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(visitor->refusal.message, sizeof visitor->refusal.message, format, arguments);
    va_end(arguments);
    return false;
}

Refusal refusal_for_host(const GError *error) {
    warning("%s", error->message);
    return (Refusal){REFUSAL_BUSY, WRITE_SECONDS,
                     "The arena has a problem of its own. Try again later."};
}

Refusal refusal_of_large_try(void) {
    Refusal refusal = {REFUSAL_TOO_LARGE};
    snprintf(refusal.message, sizeof refusal.message, "The code is over the limit of %d KiB.",
             TRY_MOST_BYTES >> 10);
    return refusal;
}

static bool is_slow_challenge(const Job *job) {
    return job->kind == JOB_CHALLENGE && speed_tier(job->cost_us) > 0;
}

static bool names_a_branch(const Job *job) {
    return job->submission.branch || job->submission.tail;
}

/* Submissions, tries, ordinary challenges and slow challenges each have the whole limit, so that
 * none can keep out another. One address's tries may fill only half of theirs, and a repository's
 * other branches cannot keep out its default one. */
static bool has_room(Visitor *visitor, const GPtrArray *open, const Job *wanted) {
    int alike = 0, own = 0, branches = 0, longest = visitor->server->settings->longest_queue;
    for (guint i = 0; i < open->len; i++) {
        const Job *job = open->pdata[i];
        alike += job->kind == wanted->kind && is_slow_challenge(job) == is_slow_challenge(wanted);
        own += g_strcmp0(job->address, visitor->address) == 0;
        branches +=
            names_a_branch(job) && names_a_branch(wanted) && jobs_share_a_fetch(job, wanted);
    }
    if (branches >= MOST_BRANCHES_WAITING)
        return turn_away(
            visitor, REFUSAL_TOO_MANY, 60,
            "%d branches of this repository are in the queue. Submit again in a minute.", branches);
    if (alike >= longest)
        return turn_away(visitor, REFUSAL_BUSY, 60, "The queue is full. Try again in a minute.");
    return own < MAX(longest / 2, 1) ||
           turn_away(visitor, REFUSAL_TOO_MANY, 30,
                     "Your address has %d tries in the queue. Try again when one has ended.", own);
}

/* It counts the job against its address. */
static bool may_queue(Visitor *visitor, const Job *wanted) {
    const Server *server = visitor->server;
    bool is_try = wanted->kind == JOB_TRY;
    g_autoptr(GPtrArray) open =
        is_try ? try_store_open_jobs(server->tries) : ledger_open_jobs(visitor->visit.ledger);
    if (!has_room(visitor, open, wanted))
        return false;
    int seconds =
        allowance_take(is_try ? server->try_allowance : server->job_allowance, visitor->address);
    int minutes = MIN((seconds + 59) / 60, 60);
    return seconds == 0 ||
           turn_away(visitor, REFUSAL_TOO_MANY, seconds,
                     "Your address has had its %d %s for this hour. Try again in %d minute%s.",
                     is_try ? server->settings->tries_an_hour : server->settings->jobs_an_hour,
                     is_try ? "tries" : "submissions and challenges", minutes, plural(minutes));
}

/* Whoever asks for what is already queued gets that job. */
static Job *enqueue(Visitor *visitor, const Job *wanted) {
    Ledger *ledger = visitor->visit.ledger;
    g_autoptr(GError) error = NULL;
    ledger_begin(ledger);
    g_autoptr(Job) job = ledger_open_job_of(ledger, wanted->subject);
    if (job)
        ledger_ask_again(ledger, job->id);
    else if (may_queue(visitor, wanted))
        job = ledger_add_job(ledger, wanted);
    if (!ledger_commit(ledger, &error)) {
        visitor->refusal = refusal_for_host(error);
        return NULL;
    }
    dispatcher_wake(visitor->server->dispatcher);
    return g_steal_pointer(&job);
}

static bool check_repository(Visitor *visitor, const char *url, const char *branch,
                             Address *address) {
    const Server *server = visitor->server;
    g_autoptr(GError) error = NULL;
    if (server->settings->closed)
        return turn_away(visitor, REFUSAL_FORBIDDEN, 0,
                         "This arena takes no submissions from the web.");
    if (!address_parse_url(url, address, &error) || !submit_check_address(address, &error))
        return turn_away(visitor, REFUSAL_MALFORMED, 0, "%s", error->message);
    if (!g_strv_contains(server->settings->allowed_hosts, address->host))
        return turn_away(visitor, REFUSAL_MALFORMED, 0,
                         "This arena takes repositories only from %s.", server->hosts);
    return !ledger_is_barred(visitor->visit.ledger, address->owner, address->repository,
                             branch ? branch : address->tail) ||
           turn_away(visitor, REFUSAL_FORBIDDEN, 0,
                     "The operator has retired this bot or its owner.");
}

Job *request_submission(Visitor *visitor, const char *url, const char *branch) {
    g_auto(Address) address = {0};
    if (!check_repository(visitor, url, branch, &address))
        return NULL;
    g_autofree char *tail = address.tail ? g_utf8_make_valid(address.tail, -1) : NULL;
    SubmitRequest request = {address.url,
                             address.repository,
                             address.owner,
                             tail,
                             branch && *branch ? (char *)branch : NULL,
                             address.tail_names_file};
    g_autofree char *subject =
        g_strjoin(" ", address.repository, request.branch ? request.branch : tail, NULL);
    return enqueue(visitor, &(Job){.kind = JOB_SUBMIT, .subject = subject, .submission = request});
}

Job *request_challenge(Visitor *visitor, ChallengeRequest challenge) {
    g_autofree char *subject = g_strdup_printf("%s %s %" G_GINT64_FORMAT, challenge.bot_ids[0],
                                               challenge.bot_ids[1], challenge.seed);
    Job wanted = {.kind = JOB_CHALLENGE, .subject = subject, .challenge = challenge};
    for (int side = 0; side < SIDES; side++) {
        g_autoptr(SubmittedBot) bot = visit_ranked_bot(&visitor->visit, challenge.bot_ids[side]);
        if (!bot) {
            turn_away(visitor, REFUSAL_UNKNOWN, 0,
                      "No bot on the ladder has the id given as bot_%s_id.", WINNER_NAMES[side]);
            return NULL;
        }
        wanted.cost_us = MAX(wanted.cost_us, bot->cost_us);
    }
    return enqueue(visitor, &wanted);
}

/* A ladder bot's id, or an example's name after EXAMPLE_SCHEME. NULL if the word means neither. */
static char *opponent_named(const Visit *visit, const char *word) {
    g_autoptr(SubmittedBot) bot = visit_ranked_bot(visit, word);
    const char *name = word + (g_str_has_prefix(word, EXAMPLE_SCHEME) ? strlen(EXAMPLE_SCHEME) : 0);
    if (bot)
        return g_strdup(word);
    if (bot_is_example(name))
        return g_strconcat(EXAMPLE_SCHEME, name, NULL);
    g_autoptr(GPtrArray) named = ledger_bots_named(visit->ledger, word);
    for (guint i = named->len; i-- > 0;)
        if (!submitted_bot_is_ranked(named->pdata[i]))
            g_ptr_array_remove_index(named, i);
    if (named->len == 0 && rival_rules(name))
        return g_strconcat(EXAMPLE_SCHEME, name, NULL);
    return named->len == 1 ? g_strdup(((SubmittedBot *)named->pdata[0])->who.id) : NULL;
}

static bool add_opponents(Visitor *visitor, const char *const *words, GPtrArray *ids) {
    for (; *words; words++) {
        g_autofree char *id = opponent_named(&visitor->visit, *words);
        if (!id)
            return turn_away(visitor, REFUSAL_UNKNOWN, 0,
                             "No bot on the ladder has the id '%.64s', and no example or one "
                             "ladder bot has that "
                             "name. /api/leaderboard lists the ids.",
                             *words);
        if (!g_ptr_array_find_with_equal_func(ids, id, g_str_equal, NULL))
            g_ptr_array_add(ids, g_steal_pointer(&id));
        if (ids->len > TRY_MOST_OPPONENTS)
            return turn_away(visitor, REFUSAL_MALFORMED, 0, "A try takes at most %d opponents.",
                             TRY_MOST_OPPONENTS);
    }
    return true;
}

static char *name_or(const char *given, const char *otherwise) {
    g_autofree char *name = text_line(given ? given : "", NAME_MOST_CHARACTERS);
    return g_strdup(text_width(name) > 0 ? name : otherwise);
}

static bool check_answer(Visitor *visitor, const char *answer) {
    TryMode mode = visitor->server->settings->try_mode;
    if (mode != TRIES_ON_SERVER)
        return turn_away(visitor, REFUSAL_FORBIDDEN, 0, "This arena takes no tries%s.",
                         mode == TRIES_IN_BROWSER
                             ? " on its server: its page /try plays them in the browser"
                             : "");
    if (!answer || !answer[strspn(answer, " \t\r\n")])
        return turn_away(visitor, REFUSAL_MALFORMED, 0,
                         "Give code: a model's whole answer, or bot.py, as UTF-8 text.");
    if (strlen(answer) > TRY_MOST_BYTES)
        visitor->refusal = refusal_of_large_try();
    return strlen(answer) <= TRY_MOST_BYTES;
}

Try *request_try(Visitor *visitor, const TryRequest *request) {
    g_autoptr(Try) try = try_new();
    g_autoptr(GError) error = NULL;
    try->verbatim = request->verbatim;
    try->job->address = g_strdup(visitor->address);
    try->name = name_or(request->name, "pasted bot");
    try->llm = name_or(request->llm, "");
    if (!check_answer(visitor, request->answer) ||
        !add_opponents(visitor, request->against, try->against) || !may_queue(visitor, try->job))
        return NULL;
    if (!try_store_add(visitor->server->tries, try, request->answer, &error)) {
        visitor->refusal = refusal_for_host(error);
        return NULL;
    }
    dispatcher_wake(visitor->server->dispatcher);
    return g_steal_pointer(&try);
}
