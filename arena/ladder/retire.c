#include "ladder/retire.h"

#include "ledger/bots.h"
#include "support/text.h"

int retire_bots(Ledger *ledger, GPtrArray *bots, const char *owner, bool retired, GError **error) {
    ledger_begin(ledger);
    for (guint i = 0; i < bots->len; i++)
        ledger_retire_bot(ledger, ((SubmittedBot *)bots->pdata[i])->who.id, retired);
    g_autoptr(GPtrArray) ids = owner ? ledger_retire_owner(ledger, owner, retired) : texts_new();
    for (guint i = 0; i < ids->len; i++) {
        SubmittedBot *bot = ledger_find_bot(ledger, ids->pdata[i]);
        if (bot)
            g_ptr_array_add(bots, bot);
    }
    return ledger_commit(ledger, error) ? (int)ids->len : -1;
}

char *retire_suggest_owner(Ledger *ledger, const char *owner) {
    g_autoptr(GPtrArray) bots = ledger_list_bots(ledger);
    g_autofree const char **owners = g_new(const char *, bots->len);
    for (guint i = 0; i < bots->len; i++)
        owners[i] = ((SubmittedBot *)bots->pdata[i])->owner;
    return text_suggestion(owner, owners, (int)bots->len);
}
