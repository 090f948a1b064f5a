#include "run.h"

#include "ladder/retire.h"
#include "ledger/bots.h"

static GPtrArray *find_to_retire(Ledger *ledger, char *const *arguments, GError **error) {
    g_autoptr(GPtrArray) bots = g_ptr_array_new_with_free_func((GDestroyNotify)submitted_bot_free);
    for (; *arguments; arguments++) {
        SubmittedBot *bot = lookup_submitted(ledger, *arguments, error);
        if (!bot)
            return NULL;
        g_ptr_array_add(bots, bot);
    }
    return g_steal_pointer(&bots);
}

static void report_retired(Invocation *invocation, const GPtrArray *bots, bool retired) {
    json_t *names = json_array();
    for (guint i = 0; i < bots->len; i++) {
        const Identity *who = &((SubmittedBot *)bots->pdata[i])->who;
        json_array_append_new(names,
                              json_pack("{ss so}", "id", who->id, "name", text_json(who->name)));
        if (!option_given(invocation, OPTION_JSON))
            print_safely(stdout, "%s %s (id %s).\n", retired ? "Retired" : "Restored", who->name,
                         who->id);
    }
    print_json(invocation, json_pack("{so}", retired ? "retired" : "restored", names));
}

bool run_retire(Invocation *invocation, GError **error) {
    const char *owner = option_text(invocation, OPTION_OWNER, NULL);
    bool retired = !option_given(invocation, OPTION_UNDO);
    if (!owner && invocation->argument_count == 0)
        return fail(error, FAILURE_USAGE, "name a bot, or give --owner NAME");
    if (owner && retired) /* who may be barred before the arena opens */
        invocation->ledger.access = HOME_ADD;
    Ledger *ledger = invocation_ledger(invocation, error);
    g_autoptr(GPtrArray) bots =
        ledger ? find_to_retire(ledger, invocation->arguments, error) : NULL;
    int owned = bots ? retire_bots(ledger, bots, owner, retired, error) : -1;
    if (owned < 0)
        return false;
    /* An owner with no bots may be barred in advance, so a typing mistake cannot be an error. */
    g_autofree char *suggestion = owner && owned == 0 ? retire_suggest_owner(ledger, owner) : NULL;
    if (suggestion)
        notice("no bot here belongs to %s.%s", owner, suggestion);
    report_retired(invocation, bots, retired);
    if (owner && !invocation->printed_json)
        print_safely(stdout, "The owner %s, who has %d bot%s here, may %s submit from the web.\n",
                     owner, owned, plural(owned), retired ? "no longer" : "again");
    return true;
}
