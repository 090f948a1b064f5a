/* The functions of requests.h that enter a pasted bot, or that manage one by its secret key. */
#include "requests.h"

#include "authoring/answered_bot.h"
#include "ledger/bots.h"
#include "ledger/jobs.h"
#include "ledger/pastes.h"
#include "quotas.h"
#include "support/text.h"

enum { PROMPT_MOST_CHARACTERS = 4000 };

static SubmittedBot *find_by_key(Visitor *visitor, const char *key) {
    SubmittedBot *bot = key ? ledger_bot_of_key(visitor->visit.ledger, key) : NULL;
    if (!bot)
        turn_away(visitor, REFUSAL_FORBIDDEN, 0,
                  "No bot has that key. The key may be incomplete or may have been replaced, or "
                  "its bot was erased or never passed its trial match.");
    return bot;
}

static char *line_or_null(const char *given) {
    g_autofree char *line = text_line(given ? given : "", NAME_MOST_CHARACTERS);
    return text_width(line) > 0 ? g_steal_pointer(&line) : NULL;
}

static Paste *read_paste(Visitor *visitor, const PasteRequest *request) {
    g_autoptr(Paste) paste = g_new0(Paste, 1);
    *paste = (Paste){.name = line_or_null(request->name), .llm = line_or_null(request->llm)};
    if (request->prompt && *request->prompt) {
        paste->prompt = text_printable(request->prompt);
        *(char *)text_skip(paste->prompt, PROMPT_MOST_CHARACTERS) = '\0';
    }
    if (request->key && !request->answer)
        return g_steal_pointer(&paste);
    if (!request_check_answer(visitor, request->answer))
        return NULL;
    g_auto(Answer) answer =
        request->verbatim ? answer_verbatim(request->answer) : answer_read(request->answer);
    if (answer.problem)
        turn_away(visitor, REFUSAL_MALFORMED, 0, "The answer %s.", answer.problem->message);
    paste->code = g_strdup(answer.code);
    return paste->code ? g_steal_pointer(&paste) : NULL;
}

/* request_enqueue merges jobs that have the same `subject`. Each paste gets a random subject, so
 * that it is never merged with another job. */
static Job *enqueue(Visitor *visitor, const Paste *paste, const SubmittedBot *known) {
    g_autofree char *digits = ledger_new_id(16);
    g_autofree char *subject = known ? g_strconcat(known->repository, " ", digits, NULL)
                                     : g_strconcat(PASTE_SCHEME, digits, NULL);
    Job wanted = {.kind = JOB_SUBMIT, .sender = quota_sender(visitor), .subject = subject};
    return request_enqueue(visitor, &wanted, paste, known);
}

static bool may_paste(Visitor *visitor, const char *key, SubmittedBot **known) {
    const ServerSettings *settings = visitor->server->settings;
    if (!settings->takes_pastes)
        return turn_away(visitor, REFUSAL_FORBIDDEN, 0, "This arena takes no pasted bots%s.",
                         settings->takes_repositories ? ": a bot enters it from a repository" : "");
    if (!key)
        return quota_check_entry_code(visitor);
    return (*known = find_by_key(visitor, key)) &&
           (!(*known)->retired ||
            turn_away(visitor, REFUSAL_FORBIDDEN, 0, "The operator has retired this bot."));
}

static Job *request_once(Visitor *visitor, const PasteRequest *request, char **new_key) {
    g_autoptr(SubmittedBot) known = NULL;
    g_autoptr(Paste) paste =
        may_paste(visitor, request->key, &known) ? read_paste(visitor, request) : NULL;
    if (!paste)
        return NULL;
    g_autofree char *key = known ? NULL : request->new_key ? g_strdup(request->new_key) : key_new();
    paste->key_hash = key ? key_hash(key) : NULL;
    Job *job = enqueue(visitor, paste, known);
    *new_key = job ? g_steal_pointer(&key) : NULL;
    return job;
}

/* A client that loses the reply may repeat a request with the same `new_key`. The repeat must find
 * the job or the bot that the first request made. The job is looked up first: the key is stored in
 * the bot before it is removed from the job, so this order cannot miss both. */
Job *request_paste(Visitor *visitor, const PasteRequest *request, char **new_key) {
    Ledger *ledger = visitor->visit.ledger;
    if (!request->new_key)
        return request_once(visitor, request, new_key);
    if (request->key || !text_matches("^[0-9a-f]{32}\\z", request->new_key)) {
        turn_away(visitor, REFUSAL_MALFORMED, 0,
                  "new_key must be 32 random hexadecimal digits in lower case, and cannot be given "
                  "with key.");
        return NULL;
    }
    g_autofree char *queued = ledger_job_of_key(ledger, request->new_key);
    if (queued)
        return ledger_find_job(ledger, queued);
    g_autoptr(SubmittedBot) entered = ledger_bot_of_key(ledger, request->new_key);
    PasteRequest again = *request;
    again.key = entered ? request->new_key : NULL;
    return request_once(visitor, &again, new_key);
}

/* An author may withdraw or erase a bot even if the arena no longer takes pasted bots. */
SubmittedBot *request_as_author(Visitor *visitor, const char *key, Wish wish) {
    Ledger *ledger = visitor->visit.ledger;
    g_autoptr(SubmittedBot) bot = find_by_key(visitor, key);
    g_autoptr(GError) error = NULL;
    if (!bot || wish == WISH_NONE || wish == WISH_CODE)
        return g_steal_pointer(&bot);
    ledger_begin(ledger);
    ledger_drop_pastes(ledger, bot->who.id);
    if (wish == WISH_ERASE)
        ledger_ask_to_erase(ledger, bot->who.id);
    else
        ledger_withdraw_bot(ledger, bot->who.id, bot->commit);
    if (!ledger_commit(ledger, &error)) {
        visitor->refusal = refusal_for_host(error);
        return NULL;
    }
    if (wish == WISH_ERASE)
        eraser_wake(visitor->server->eraser);
    return ledger_find_bot(ledger, bot->who.id);
}
