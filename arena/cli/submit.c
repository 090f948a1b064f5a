/* submit, bots and retire. */
#include "run.h"

#include "ladder/retire.h"
#include "ledger/bots.h"
#include "present/bots.h"
#include "support/stop.h"

/* Prints the bot for people, or adds it to `bots`. */
static bool submit_one(Invocation *invocation, Lanes *lanes, const Access *access,
                       const char *argument, json_t *bots, GError **error) {
    Ledger *ledger = invocation->ledger.ledger;
    g_auto(Address) address = {0};
    g_auto(Registration) registration = {0};
    g_auto(Placement) placement = {0};
    g_autoptr(GPtrArray) notices = texts_new();
    Submission submission = {
        {&address, option_text(invocation, OPTION_BRANCH, NULL), NULL, *access}};
    if (!address_parse(argument, &address, error) ||
        !submit_bot(ledger, lanes, &submission, &registration, error))
        return false;
    if (registration.warning)
        warning("%s", registration.warning);
    bool fights = !option_given(invocation, OPTION_NO_FIGHT) && !registration.bot->withdrawn;
    bool placed =
        !fights || place_bot(ledger, lanes, &(PlacingPlan){registration.bot->who.id, notices},
                             &placement, error);
    notify_of_each(notices);
    if (placed && option_given(invocation, OPTION_JSON))
        json_array_append_new(
            bots, submission_json(&registration, fights ? &placement : NULL, ledger_home(ledger)));
    else if (placed)
        print_submission(&registration, fights ? &placement : NULL);
    return placed;
}

bool run_submit(Invocation *invocation, GError **error) {
    Lookup lookup;
    if (!invocation_lookup(invocation, &lookup, error) || !invocation_ledger(invocation, error))
        return false;
    warn_of_weaker_sandbox(invocation);
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    g_autoptr(json_t) bots = json_array();
    g_autoptr(GPtrArray) problems = texts_new();
    Failure worst = FAILURE_INPUT;
    for (int i = 0; i < invocation->argument_count && !stop_requested(); i++) {
        if (submit_one(invocation, lanes, &lookup.access, invocation->arguments[i], bots, error))
            continue;
        if (invocation->argument_count == 1)
            return false;
        worst = MAX(worst, failure_of(*error));
        texts_add(problems, "%s", (*error)->message);
        g_clear_error(error);
    }
    warn_of_each(problems);
    print_json(invocation, json_pack("{sO so}", "bots", bots, "problems", texts_json(problems)));
    return problems->len == 0 || fail(error, worst, "%u of %d submissions failed", problems->len,
                                      invocation->argument_count);
}

bool run_bots(Invocation *invocation, GError **error) {
    Ledger *ledger = invocation_ledger(invocation, error);
    g_autoptr(GPtrArray) bots = ledger ? ledger_list_bots(ledger) : NULL;
    if (!ledger || !ledger_ok(ledger, error))
        return false;
    if (print_json(invocation, json_pack("{so}", "bots", bots_json(bots))))
        return true;
    if (bots->len == 0)
        puts("No bots yet. Add one: botarena submit https://github.com/OWNER/REPOSITORY");
    else
        print_bots(bots);
    return true;
}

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
