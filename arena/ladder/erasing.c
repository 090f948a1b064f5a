#include "ladder/erasing.h"

#include "contest/tournament.h"
#include "ledger/bots.h"
#include "ledger/open.h"
#include "ledger/pastes.h"
#include "ledger/tries.h"
#include "support/files.h"

bool erase_chosen(Ledger *ledger, const Retirement *retirement, const Chosen *chosen, int *tries,
                  GPtrArray *problems, GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_extend(words, chosen->bot_ids, NULL, NULL);
    g_ptr_array_extend(words, chosen->source_hashes, NULL, NULL);
    *tries = 0;
    return retire_before_erasing(retirement, ledger, error) &&
           ledger_erase_matches(ledger, problems, error) &&
           ledger_erase_tries(ledger, words, tries, error) &&
           ledger_erase_rows(ledger, chosen, retirement->owner, error) &&
           ledger_erase_unused_bytes(ledger, error);
}

/* Tests the tournament lock, and releases it at once. If an erasure held the lock, a stranger could
 * time the erasure to block the nightly tournament. */
static bool is_tournament_running(const char *home) {
    g_auto(Descriptor) lock = tournament_lock(home, NULL);
    return lock < 0;
}

bool erase_as_asked(const char *home, GPtrArray *problems, GError **error) {
    g_autoptr(Ledger) ledger = ledger_open(home, HOME_CHANGE, error);
    if (!ledger)
        return false;
    g_autoptr(GPtrArray) ids = ledger_bots_to_erase(ledger);
    if ((ids->len == 0 && !ledger_holds_erased(ledger)) || is_tournament_running(home))
        return ledger_ok(ledger, error);
    if (ids->len == 0)
        return ledger_erase_unused_bytes(ledger, error);
    g_autoptr(GPtrArray) bots = g_ptr_array_new_with_free_func((GDestroyNotify)submitted_bot_free);
    g_autoptr(GArray) no_entries = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < ids->len; i++) {
        SubmittedBot *bot = ledger_find_bot(ledger, ids->pdata[i]);
        if (bot)
            g_ptr_array_add(bots, bot);
    }
    Retirement retirement = {.bots = bots, .entries = no_entries, .erases = true};
    g_auto(Chosen) chosen = retirement_choose(&retirement, ledger);
    return erase_chosen(ledger, &retirement, &chosen, &(int){0}, problems, error);
}
