/* The POST handlers that turn a form or JSON body into a request, and reply with its job. */
#include "handlers.h"

#include "authoring/answered_bot.h"
#include "engine/start.h"
#include "fields.h"

#include <math.h>
#include <microhttpd.h>

enum { LONGEST_BRANCH = 250 };

/* Takes ownership of `job`, which is NULL if the request was refused. */
static void reply_with(Exchange *exchange, Job *job) {
    g_auto(JobOutcome) outcome = job ? visit_job(&exchange->visitor.visit, job) : (JobOutcome){0};
    if (job)
        reply_with_job(exchange, &outcome, json_object());
    else
        reply_refusal(exchange, exchange->visitor.refusal);
}

void post_bot(Exchange *exchange, const char *id) {
    const char *url = given_text(exchange, "repo_url"), *branch = given_text(exchange, "branch");
    if (!given(exchange, "repo_url") && (given(exchange, "code") || given(exchange, "key")))
        post_paste(exchange);
    else if (exchange->body_size > MOST_BODY_BYTES)
        refuse_as_large(exchange, false);
    else if (!url || (branch ? strlen(branch) > LONGEST_BRANCH : given(exchange, "branch") != NULL))
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "Give repo_url, and optionally branch, as text.%s",
               exchange->visitor.visit.takes_pastes ? " Or give code, name and llm." : "");
    else if (check_fields(exchange,
                          (const char *[]){"repo_url", "branch", "entry_code", "wait", NULL},
                          false))
        reply_with(exchange, request_submission(&exchange->visitor, url, branch));
}

/* Reads the seed from a JSON number, or from a form's string, which may look like 1e3 or 5.0. A
 * missing or empty seed means 0, which gives the classic starting positions. */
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
    ChallengeRequest request = {.bot_ids = {(char *)given_text(exchange, "bot_a_id"),
                                            (char *)given_text(exchange, "bot_b_id")}};
    if (!request.bot_ids[0] || !request.bot_ids[1])
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "Give bot_a_id and bot_b_id as text.");
    else if (check_fields(exchange,
                          (const char *[]){"bot_a_id", "bot_b_id", "seed", "watch", "wait", NULL},
                          false) &&
             read_seed(exchange, &request.seed))
        reply_with(exchange, request_challenge(&exchange->visitor, request));
}

void post_try(Exchange *exchange, const char *id) {
    const char *const fields[] = {"code", "against",    "verbatim", "name",
                                  "llm",  "entry_code", "wait",     NULL};
    if (given(exchange, "code") && !check_fields(exchange, fields, true))
        return;
    g_auto(GStrv) against = request_opponents(&exchange->visitor);
    PasteRequest request = {.answer = given_text(exchange, "code"),
                            .name = given_text(exchange, "name"),
                            .llm = given_text(exchange, "llm"),
                            .verbatim = given_truth(exchange, "verbatim")};
    g_autoptr(Job) job = against ? request_try(&exchange->visitor, &request, against) : NULL;
    if (!job) {
        reply_refusal(exchange, exchange->visitor.refusal);
        return;
    }
    /* Send back the code extracted from the pasted answer. It appears only in this reply and not in
     * the job's public JSON, so only its sender sees it. */
    g_auto(Answer) read =
        request.verbatim ? answer_verbatim(request.answer) : answer_read(request.answer);
    reply_with_job(exchange, &(JobOutcome){.job = job},
                   json_pack("{so s[s*]}", "code", text_json(read.code), "candidates", read.code));
}
