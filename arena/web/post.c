/* Reads a form or a JSON body as a request, and answers with its job. */
#include "handlers.h"

#include "engine/start.h"
#include "support/text.h"

#include <math.h>
#include <microhttpd.h>

enum { LONGEST_BRANCH = 250, MOST_LISTED = 100 };

static const json_t *given(const Exchange *exchange, const char *name) {
    const json_t *value = json_object_get(exchange->visitor.visit.fields, name);
    return json_is_null(value) ? NULL : value;
}

static const char *given_text(const Exchange *exchange, const char *name) {
    return json_string_value(given(exchange, name));
}

/* Refuses a field that is not among the names. Unless `strict`, only one that seems mistyped. */
static bool check_fields(Exchange *exchange, const char *const *names, bool strict) {
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)exchange->visitor.visit.fields, name, value) {
        if (g_strv_contains(names, name))
            continue;
        g_autofree char *shown = text_line(name, 40), *all = g_strjoinv(", ", (char **)names);
        if (strict || text_nearest(shown, names, (int)g_strv_length((char **)names)))
            return refuse(exchange, MHD_HTTP_BAD_REQUEST,
                          "There is no field '%s' here. The fields are %s.", shown, all);
    }
    return true;
}

/* Takes over the value. */
static void reply_with(Exchange *exchange, const Job *job, json_t *shown) {
    bool watches = exchange->from_browser && visit_field(&exchange->visitor.visit, "watch");
    exchange->location = g_strconcat(exchange->from_browser ? "jobs/" : "/api/jobs/", job->id,
                                     watches ? "?watch=1" : "", NULL);
    reply_json(exchange, exchange->from_browser ? MHD_HTTP_SEE_OTHER : MHD_HTTP_ACCEPTED, shown);
}

/* Takes over the job, which is NULL if it was refused. */
static void reply_with_job(Exchange *exchange, Job *job) {
    g_auto(JobOutcome) outcome = job ? visit_job(&exchange->visitor.visit, job) : (JobOutcome){0};
    if (job)
        reply_with(exchange, outcome.job, public_job_json(&outcome));
    else
        reply_refusal(exchange, exchange->visitor.refusal);
}

void post_bot(Exchange *exchange, const char *id) {
    const char *url = given_text(exchange, "repo_url"), *branch = given_text(exchange, "branch");
    if (!url || (branch ? strlen(branch) > LONGEST_BRANCH : given(exchange, "branch") != NULL))
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "Give repo_url, and optionally branch, as text.");
    else if (check_fields(exchange, (const char *[]){"repo_url", "branch", NULL}, false))
        reply_with_job(exchange, request_submission(&exchange->visitor, url, branch));
}

/* A form gives it as text, which is empty for the classic start, and may be as in 1e3 or 5.0. */
static bool read_seed(Exchange *exchange, gint64 *seed) {
    const json_t *value = given(exchange, "seed");
    char *rest = "";
    double number = json_is_string(value) ? g_ascii_strtod(json_string_value(value), &rest)
                                          : json_number_value(value);
    if (*rest || !(number >= 0 && number <= (double)SEED_MAX && number == floor(number)) ||
        (value && !json_is_string(value) && !json_is_number(value)))
        return refuse(exchange, MHD_HTTP_BAD_REQUEST,
                      "The seed must be a whole number from 0 to %" G_GINT64_FORMAT ".", SEED_MAX);
    *seed = (gint64)number;
    return true;
}

void post_match(Exchange *exchange, const char *id) {
    ChallengeRequest request = {
        {(char *)given_text(exchange, "bot_a_id"), (char *)given_text(exchange, "bot_b_id")}};
    if (!request.bot_ids[0] || !request.bot_ids[1])
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "Give bot_a_id and bot_b_id as text.");
    else if (check_fields(exchange, (const char *[]){"bot_a_id", "bot_b_id", "seed", "watch", NULL},
                          false) &&
             read_seed(exchange, &request.seed))
        reply_with_job(exchange, request_challenge(&exchange->visitor, request));
}

/* A list, or in a form, text with commas. NULL after a refusal. */
static GStrv read_opponents(Exchange *exchange) {
    const json_t *list = given(exchange, "against");
    if (list && !json_is_string(list) &&
        (!json_is_array(list) || json_array_size(list) > MOST_LISTED)) {
        refuse(exchange, MHD_HTTP_BAD_REQUEST,
               "Give against as a short list of bots' ids or names.");
        return NULL;
    }
    GStrv words = json_is_string(list) ? g_strsplit(json_string_value(list), ",", MOST_LISTED)
                                       : g_new0(char *, json_array_size(list) + 1);
    for (size_t i = 0; words[i] || i < json_array_size(list); i++) {
        const char *listed = json_string_value(json_array_get(list, i));
        words[i] = words[i] ? g_strstrip(words[i]) : g_strdup(listed ? listed : "");
    }
    return words;
}

void post_try(Exchange *exchange, const char *id) {
    const char *const fields[] = {"code", "against", "verbatim", "name", "llm", NULL};
    g_auto(GStrv) against = !given(exchange, "code") || check_fields(exchange, fields, true)
                                ? read_opponents(exchange)
                                : NULL;
    if (!against)
        return;
    TryRequest request = {given_text(exchange, "code"), given_text(exchange, "name"),
                          given_text(exchange, "llm"), (const char *const *)against,
                          json_is_true(given(exchange, "verbatim")) ||
                              g_strcmp0(given_text(exchange, "verbatim"), "true") == 0};
    g_autoptr(Try) try = request_try(&exchange->visitor, &request);
    if (!try) {
        reply_refusal(exchange, exchange->visitor.refusal);
        return;
    }
    /* Only this reply has the code, and it goes to whoever sent it. */
    g_auto(Answer) read = try_read_answer(try, request.answer);
    json_t *shown = public_job_json(&(JobOutcome){try->job, .try = try});
    json_object_set_new(shown, "code", text_json(read.code));
    json_object_set_new(shown, "candidates", json_pack("[s*]", read.code));
    reply_with(exchange, try->job, shown);
}
