#include "ladder/follow.h"

Following following_begin(void) {
    return (Following){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void following_clear(Following *following) {
    g_hash_table_unref(following->ids);
    g_hash_table_unref(following->failed);
}

bool follow_row(Following *following, Ledger *ledger, Lanes *lanes, const FetchRequest *request,
                Registration *registration, GError **error) {
    bool entered =
        submit_bot(ledger, lanes, &(Submission){*request, SUBMITTER_ROSTER}, registration, error);
    if (entered)
        g_hash_table_add(following->ids, g_strdup(registration->bot->who.id));
    else
        g_hash_table_add(following->failed, g_strdup(request->address->repository));
    return entered;
}

GPtrArray *following_finish(const Following *following, Ledger *ledger, GError **error) {
    ledger_begin(ledger);
    g_autoptr(GPtrArray) bots = ledger_listed_bots(ledger);
    for (guint i = bots->len; i-- > 0;) {
        const SubmittedBot *bot = bots->pdata[i];
        bool stays = g_hash_table_contains(following->ids, bot->who.id) ||
                     g_hash_table_contains(following->failed, bot->repository);
        if (!stays)
            ledger_drop_bot(ledger, bot->who.id);
        if (stays || !submitted_bot_is_ranked(bot))
            g_ptr_array_remove_index(bots, i);
    }
    return ledger_commit(ledger, error) ? g_steal_pointer(&bots) : NULL;
}
