/* The POST handlers that enter a pasted bot, or that act on one by its key. A key is accepted only
 * in the body, which proxies do not log. Even a browser gets a JSON reply, since a redirect would
 * lose a newly issued key. */
#include "fields.h"
#include "handlers.h"
#include "support/text.h"

#include <microhttpd.h>

void post_paste(Exchange *exchange) {
    static const char *const fields[] = {"code",     "name",       "llm",  "prompt", "key",
                                         "verbatim", "entry_code", "wait", NULL};
    exchange->from_browser = false;
    if (!check_fields(exchange, fields, true) || !check_texts(exchange, fields, 5))
        return;
    PasteRequest request = {.answer = given_text(exchange, "code"),
                            .name = given_text(exchange, "name"),
                            .llm = given_text(exchange, "llm"),
                            .prompt = given_text(exchange, "prompt"),
                            .key = visit_field(&exchange->visitor.visit, "key"),
                            .verbatim = given_truth(exchange, "verbatim")};
    g_autofree char *key = NULL;
    g_autoptr(Job) job = request_paste(&exchange->visitor, &request, &key);
    if (!job) {
        reply_refusal(exchange, exchange->visitor.refusal);
        return;
    }
    reply_with_job(exchange, &(JobOutcome){.job = job}, json_pack("{ss*}", "key", key));
    /* Release the ledger here, so that route_answer cannot replace the new key with an error. */
    visitor_return(&exchange->visitor);
}

void post_mine(Exchange *exchange, const char *id) {
    static const char *const wishes[WISHES] = {"show", "withdraw", "erase"};
    const char *action = given_text(exchange, "action");
    int wish = given(exchange, "action") ? text_index(action, wishes, WISHES) : WISH_NONE;
    exchange->from_browser = false;
    if (wish < 0)
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "The action must be show, withdraw or erase.");
    if (wish < 0 || !check_fields(exchange, (const char *[]){"key", "action", NULL}, true))
        return;
    g_autoptr(SubmittedBot) bot =
        request_as_author(&exchange->visitor, given_text(exchange, "key"), wish);
    if (!bot) {
        reply_refusal(exchange, exchange->visitor.refusal);
        return;
    }
    const char *state = bot->to_erase    ? "erased"
                        : bot->retired   ? "retired"
                        : bot->withdrawn ? "withdrawn"
                                         : "ranked";
    json_t *shown =
        bot->retired ? NULL : public_bot_json(bot, visit_standing(&exchange->visitor.visit, bot));
    reply_json(exchange, MHD_HTTP_OK, json_pack("{ss so?}", "state", state, "bot", shown));
}
