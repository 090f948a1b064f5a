#include "ladder/follow.h"

#include "support/text.h"

Following following_begin(void) {
    return (Following){.ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .failed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void following_clear(Following *following) {
    g_hash_table_unref(following->ids);
    g_hash_table_unref(following->failed);
}

static bool is_known(Ledger *ledger, const RepoUrl *repo) {
    g_autoptr(GPtrArray) bots = ledger_bots_of_repository(ledger, repo->repository);
    return bots->len > 0 || ledger_is_barred(ledger, repo->owner, repo->repository, NULL);
}

bool follow_row(Following *following, Ledger *ledger, Lanes *lanes, const FetchRequest *request,
                Registration *registration, GError **error) {
    bool entered =
        submit_bot(ledger, lanes, &(Submission){.request = *request, .submitter = SUBMITTER_ROSTER},
                   registration, error);
    if (entered)
        g_hash_table_add(following->ids, g_strdup(registration->bot->who.id));
    else
        g_hash_table_add(following->failed, g_strdup(request->repo->repository));
    following->usable_rows++;
    following->doubtful_rows += !entered && !is_known(ledger, request->repo);
    return entered;
}

GPtrArray *following_finish(const Following *following, Ledger *ledger, GPtrArray *problems,
                            GError **error) {
    ledger_begin(ledger);
    g_autoptr(GPtrArray) bots = ledger_listed_bots(ledger);
    for (guint i = bots->len; i-- > 0;) {
        const SubmittedBot *bot = bots->pdata[i];
        bool stays = g_hash_table_contains(following->ids, bot->who.id) ||
                     g_hash_table_contains(following->failed, bot->repository);
        if (!stays && following->doubtful_rows > 0 && submitted_bot_is_ranked(bot))
            texts_add(problems,
                      "%s is not in the roster, but a row that failed may be meant for it, so it "
                      "stays. To withdraw it, correct or remove the rows that fail",
                      bot->who.label);
        stays |= following->doubtful_rows > 0;
        if (!stays)
            ledger_drop_bot(ledger, bot->who.id);
        if (stays || !submitted_bot_is_ranked(bot))
            g_ptr_array_remove_index(bots, i);
    }
    return ledger_commit(ledger, error) ? g_steal_pointer(&bots) : NULL;
}
