/* A real ledger in a temporary home, and made-up bots and matches for it. */
#pragma once

#include "bots/draft.h"
#include "ledger/bots.h"
#include "ledger/matches.h"
#include "ledger/open.h"
#include "support/files.h"

#include "testing.h"

#include <string.h>

static inline int open_home(void **state) {
    g_autofree char *home = g_dir_make_tmp("botarena-XXXXXX", NULL);
    *state = ledger_open(home, HOME_ADD, NULL);
    return *state ? 0 : -1;
}

static inline int remove_home(void **state) {
    g_autofree char *home = g_strdup(ledger_home(*state));
    bool sound = ledger_ok(*state, NULL);
    ledger_close(*state);
    folder_remove(home);
    return sound ? 0 : -1;
}

/* The test's `*state` is the ledger. */
#define HOME_TEST(name) TEST_BETWEEN(name, open_home, remove_home)

/* Bots with the same `code` have the same source hash. */
static inline Bot *bot_of(const char *name, const char *code) {
    g_auto(Draft) draft = draft_begin(name);
    g_autoptr(GBytes) content = g_bytes_new(code, strlen(code));
    assert_true(draft_add(&draft, "bot.py", content, NULL));
    return draft_finish(&draft, name, NULL);
}

static inline SubmittedBot *submit(Ledger *ledger, const Bot *bot, const char *owner) {
    g_autofree char *url = g_strdup_printf("https://git.example/%s/%s", owner, bot->name);
    ledger_begin(ledger);
    SubmittedBot *submitted =
        ledger_put_bot(ledger, &(BotOrigin){url, "main", url, owner, "c0ffee"}, bot);
    assert_true(ledger_commit(ledger, NULL));
    return submitted;
}

static inline PlayedMatch played(MatchPlan plan, Winner winner, const char *id) {
    Result result = {
        winner, REASON_KNOCKOUT, 9, {winner == WINNER_A ? 30 : 0, winner == WINNER_B ? 30 : 0}};
    return (PlayedMatch){plan,
                         result,
                         .sandbox = "native",
                         .python = "3.11.2",
                         .id = (char *)id,
                         .replay_path = (char *)id};
}

static inline void record(Ledger *ledger, PlayedMatch match, MatchKind kind) {
    ledger_begin(ledger);
    ledger_record_match(ledger, &match, kind);
    assert_true(ledger_commit(ledger, NULL));
}
