/* Checks a pasted bot's size and opponents, and queues it. None of its code is parsed here. */
#include "routes.h"

#include "bots/examples.h"
#include "dispatcher.h"
#include "ledger/bots.h"
#include "support/text.h"

#include <microhttpd.h>
#include <string.h>

bool path_is_try(const char *path) {
    return g_str_equal(path, "try") || g_str_equal(path, "api/try");
}

void refuse_large_try(Exchange *exchange) {
    refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE, "The code is over the limit of %d KiB.",
           TRY_MOST_BYTES >> 10);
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
    return named->len == 1 ? g_strdup(((SubmittedBot *)named->pdata[0])->who.id) : NULL;
}

static bool add_opponent(Exchange *exchange, const char *word, Try *try) {
    g_autofree char *id = word ? opponent_named(&exchange->visit, word) : NULL;
    if (!id)
        return refuse(
            exchange, MHD_HTTP_NOT_FOUND,
            "No bot on the ladder has the id '%.64s', and no example or one ladder bot has that "
            "name. /api/leaderboard lists the ids.",
            word ? word : "");
    if (!g_ptr_array_find_with_equal_func(try->against, id, g_str_equal, NULL))
        g_ptr_array_add(try->against, g_steal_pointer(&id));
    return try->against->len <= TRY_MOST_OPPONENTS ||
           refuse(exchange, MHD_HTTP_BAD_REQUEST, "A try takes at most %d opponents.",
                  TRY_MOST_OPPONENTS);
}

/* A list, or in a form, text with commas. */
static bool read_opponents(Exchange *exchange, Try *try) {
    enum { MOST_LISTED = 100 };
    const json_t *given = json_object_get(exchange->visit.fields, "against");
    if (given && !json_is_null(given) && !json_is_string(given) &&
        (!json_is_array(given) || json_array_size(given) > MOST_LISTED))
        return refuse(exchange, MHD_HTTP_BAD_REQUEST,
                      "Give against as a short list of bots' ids or names.");
    g_auto(GStrv) ids =
        g_strsplit(json_is_string(given) ? json_string_value(given) : "", ",", MOST_LISTED);
    bool read = true;
    for (char **id = ids; read && *id; id++)
        read = add_opponent(exchange, g_strstrip(*id), try);
    for (size_t i = 0; read && i < json_array_size(given); i++)
        read = add_opponent(exchange, json_string_value(json_array_get(given, i)), try);
    return read;
}

static char *read_name(const Exchange *exchange, const char *key, const char *otherwise) {
    const char *given = member_text(exchange->visit.fields, key);
    g_autofree char *name = text_line(given ? given : "", NAME_MOST_CHARACTERS);
    return g_strdup(text_width(name) > 0 ? name : otherwise);
}

/* NULL after a refusal. */
static const char *read_answer(Exchange *exchange) {
    const char *code = member_text(exchange->visit.fields, "code");
    gsize size = code ? strlen(code) : 0;
    if (!code || !code[strspn(code, " \t\r\n")]) {
        refuse(exchange, MHD_HTTP_BAD_REQUEST,
               "Give code: a model's whole answer, or bot.py, as UTF-8 text.");
        return NULL;
    }
    if (size > TRY_MOST_BYTES) {
        refuse_large_try(exchange);
        return NULL;
    }
    return code;
}

/* One address may fill only half of the queue. */
static bool has_room(Exchange *exchange) {
    const Server *server = exchange->server;
    g_autoptr(GPtrArray) open = try_store_open_jobs(server->tries);
    int own = 0, longest = server->settings->longest_queue;
    for (guint i = 0; i < open->len; i++)
        own += g_str_equal(((Job *)open->pdata[i])->address, exchange->address);
    if ((int)open->len >= longest)
        return refuse_as_full(exchange);
    exchange->retry_seconds = 30;
    if (own >= MAX(longest / 2, 1))
        return refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
                      "Your address has %d tries in the queue. Try again when one has ended.", own);
    return take_share(exchange, server->try_allowance, server->settings->tries_an_hour, "tries");
}

/* Only this answer has the code, and it goes to whoever sent it. */
static void enqueue(Exchange *exchange, Try *try, const char *answer) {
    g_autoptr(GError) error = NULL;
    if (!try_store_add(exchange->server->tries, try, answer, &error)) {
        refuse_for_host(exchange, error);
        return;
    }
    dispatcher_wake(exchange->server->dispatcher);
    g_auto(Answer) read = try_read_answer(try, answer);
    json_t *job = public_job_json(&(JobOutcome){try->job, .try = try});
    json_object_set_new(job, "code", text_json(read.code));
    json_object_set_new(job, "candidates", json_pack("[s*]", read.code));
    reply_with_job(exchange, try->job->id, job);
}

void answer_try(Exchange *exchange) {
    if (!exchange->server->settings->takes_tries) {
        refuse(exchange, MHD_HTTP_FORBIDDEN, "This arena takes no tries.");
        return;
    }
    g_autoptr(Try) try = try_new();
    const char *answer = read_answer(exchange);
    const json_t *verbatim = json_object_get(exchange->visit.fields, "verbatim");
    try->verbatim = json_is_true(verbatim) || g_strcmp0(json_string_value(verbatim), "true") == 0;
    try->job->address = g_strdup(exchange->address);
    try->name = read_name(exchange, "name", "pasted bot");
    try->llm = read_name(exchange, "llm", "");
    const char *const fields[] = {"code", "against", "verbatim", "name", "llm", NULL};
    if (answer && check_fields(exchange, fields, true) && read_opponents(exchange, try) &&
        has_room(exchange))
        enqueue(exchange, try, answer);
}
