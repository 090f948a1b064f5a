#include "ladder/paste.h"

#include "bots/draft.h"
#include "ledger/pastes.h"
#include "ledger/sources.h"

#include <string.h>

static Bot *bot_of_code(const char *code, GError **error) {
    g_auto(Draft) draft = draft_begin("");
    g_autoptr(GBytes) source = g_bytes_new(code, strlen(code));
    return draft_add(&draft, "bot.py", source, error) ? draft_finish(&draft, "", error) : NULL;
}

static void describe(char **part, const char *given, const char *before) {
    g_free(*part);
    *part = g_strdup(given ? given : before);
}

bool paste_enter(Ledger *ledger, Lanes *lanes, const Job *job, int most_pasted,
                 Registration *registration, GError **error) {
    const char *repository = job->submission.repository;
    g_autoptr(Paste) paste = ledger_find_paste(ledger, job->id);
    if (!paste)
        return ledger_ok(ledger, error) && fail(error, FAILURE_INPUT, SAYS_CANCELLED);
    g_autoptr(SubmittedBot) known = ledger_find_bot_at(ledger, repository, "");
    if (!known && !(paste->key_hash && paste->code))
        return ledger_ok(ledger, error) && fail(error, FAILURE_INPUT, "the bot has been erased");
    g_autoptr(Bot) bot =
        paste->code ? bot_of_code(paste->code, error) : ledger_load_bot(ledger, &known->who, error);
    if (!bot)
        return false;
    bot->from_answer = true;
    g_clear_pointer(&bot->undeclared, g_free);
    describe(&bot->name, paste->name, known ? known->who.name : "pasted bot");
    describe(&bot->llm, paste->llm, known ? known->who.llm : "an unnamed model");
    describe(&bot->prompt, paste->prompt, known ? known->prompt : NULL);
    Candidate candidate = {.origin = {.repository = repository,
                                      .branch = "",
                                      .url = repository,
                                      .owner = "",
                                      .commit = "",
                                      .from_web = true,
                                      .sender = job->sender},
                           .bot = bot,
                           .submitter = SUBMITTER_WEB,
                           .most_bots_of_owner = most_pasted,
                           .on_default_branch = true,
                           .key_hash = known ? NULL : paste->key_hash,
                           .paste_job = job->id};
    return admit_bot(ledger, lanes, &candidate, registration, error);
}

char *paste_renew_key(Ledger *ledger, const SubmittedBot *bot, GError **error) {
    if (!g_str_has_prefix(bot->url, PASTE_SCHEME) || bot->to_erase)
        return fail_null(error, FAILURE_INPUT, "%s has no key, since it %s", bot->who.label,
                         bot->erased || bot->to_erase ? "was erased"
                                                      : "was not entered by pasting");
    g_autofree char *key = key_new(), *hash = key_hash(key);
    ledger_begin(ledger);
    ledger_set_key(ledger, bot->who.id, hash);
    ledger_drop_pastes(ledger, bot->who.id);
    return ledger_commit(ledger, error) ? g_steal_pointer(&key) : NULL;
}
