/* The POST handlers that enter a pasted bot, or that let its author manage it with the bot's secret
 * key. A key is accepted only in the body, which proxies do not log. Even a browser gets a JSON
 * reply, since a redirect would lose a newly issued key. */
#include "fields.h"
#include "handlers.h"
#include "ledger/bots.h"
#include "ledger/sources.h"
#include "support/text.h"

#include <microhttpd.h>

void post_paste(Exchange *exchange) {
    static const char *const fields[] = {"code",    "name",     "llm",        "prompt", "key",
                                         "new_key", "verbatim", "entry_code", "wait",   NULL};
    exchange->from_browser = false;
    if (!check_fields(exchange, fields, true) || !check_texts(exchange, fields, 6))
        return;
    PasteRequest request = {.answer = given_text(exchange, "code"),
                            .name = given_text(exchange, "name"),
                            .llm = given_text(exchange, "llm"),
                            .prompt = given_text(exchange, "prompt"),
                            .key = visit_field(&exchange->visitor.visit, "key"),
                            .new_key = given_text(exchange, "new_key"),
                            .verbatim = given_truth(exchange, "verbatim")};
    g_autofree char *key = NULL;
    g_autoptr(Job) job = request_paste(&exchange->visitor, &request, &key);
    if (!job) {
        reply_refusal(exchange, exchange->visitor.refusal);
        return;
    }
    reply_with_job(exchange, &(JobOutcome){.job = job}, json_pack("{ss*}", "key", key));
    /* Release the ledger here and ignore any error. If route_answer released it, an error would
     * replace this reply, and the new key would be lost. */
    visitor_return(&exchange->visitor);
}

static json_t *versions_json(const GPtrArray *versions, const SubmittedBot *bot) {
    json_t *rows = json_array();
    for (guint i = 0; i < versions->len; i++) {
        const Version *version = versions->pdata[i];
        items_add(rows, "{si so sb}", "number", version->number, "added_at",
                  time_json(version->added_at), "current", version->number == bot->version);
    }
    return rows;
}

/* Returns the bot.py of the version that the request names, or else of the current version. If
 * there is no such version, refuses the request and returns NULL. */
static json_t *code_json(Exchange *exchange, const GPtrArray *versions, const SubmittedBot *bot) {
    const json_t *wanted = given(exchange, "version");
    json_int_t number = wanted ? json_integer_value(wanted) : bot->version;
    for (guint i = 0; i < versions->len; i++) {
        const Version *version = versions->pdata[i];
        Identity who = bot->who;
        who.source_hash = version->source_hash;
        g_autoptr(Bot) found = version->number == number
                                   ? ledger_load_bot(exchange->visitor.visit.ledger, &who, NULL)
                                   : NULL;
        GBytes *code = found ? program_file(found->program, 0)->content : NULL;
        if (code)
            return json_stringn(g_bytes_get_data(code, NULL), g_bytes_get_size(code));
    }
    refuse(exchange, MHD_HTTP_NOT_FOUND, "Give version as a number from 1 to %d.", bot->versions);
    return NULL;
}

void post_mine(Exchange *exchange, const char *id) {
    static const char *const wishes[WISHES] = {"show", "withdraw", "erase", "code"};
    const char *action = given_text(exchange, "action");
    int wish = given(exchange, "action") ? text_index(action, wishes, WISHES) : WISH_NONE;
    exchange->from_browser = false;
    if (wish < 0)
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "The action must be show, withdraw, erase or code.");
    if (wish < 0 ||
        !check_fields(exchange, (const char *[]){"key", "action", "version", NULL}, true))
        return;
    g_autoptr(SubmittedBot) bot =
        request_as_author(&exchange->visitor, given_text(exchange, "key"), wish);
    if (!bot) {
        reply_refusal(exchange, exchange->visitor.refusal);
        return;
    }
    g_autoptr(GPtrArray) versions =
        ledger_list_versions(exchange->visitor.visit.ledger, bot->who.id);
    json_t *code = wish == WISH_CODE ? code_json(exchange, versions, bot) : NULL;
    if (wish == WISH_CODE && !code)
        return;
    const char *state = bot->to_erase    ? "erased"
                        : bot->retired   ? "retired"
                        : bot->withdrawn ? "withdrawn"
                                         : "ranked";
    json_t *shown =
        bot->retired ? NULL : public_bot_json(bot, visit_standing(&exchange->visitor.visit, bot));
    reply_json(exchange, MHD_HTTP_OK,
               json_pack("{ss so? so* so*}", "state", state, "bot", shown, "versions",
                         shown ? versions_json(versions, bot) : NULL, "code", code));
}
