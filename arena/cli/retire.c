#include "run.h"

#include "contest/tournament.h"
#include "ladder/erasing.h"
#include "ladder/retire.h"
#include "ledger/bots.h"
#include "lookup/lookup.h"
#include "support/files.h"
#include "support/stop.h"
#include <unistd.h>

#define STILL_HELD                                                                                 \
    "Backups, exports and shards that were made earlier still hold the erased data, and so does "  \
    "a static site "                                                                               \
    "until it is written again."

static bool find_named(Retirement *retirement, Ledger *ledger, char *const *words, GError **error) {
    for (; *words; words++) {
        SubmittedBot *bot = retirement->event ? NULL : lookup_submitted(ledger, *words, error);
        if (bot)
            g_ptr_array_add(retirement->bots, bot);
        else if (!retirement->event || !retirement_add_entrant(retirement, ledger, *words, error))
            return false;
    }
    return true;
}

static json_t *entries_json(const Chosen *chosen) {
    json_t *entries = json_array();
    for (guint i = 0; i < chosen->entries->len; i++) {
        const ChosenEntry *entry = chosen->entries->pdata[i];
        items_add(entries, "{sI si so}", "event", (json_int_t)entry->event, "number", entry->number,
                  "label", text_json(entry->label));
    }
    return entries;
}

static void print_entries(FILE *stream, const char *start, const Chosen *chosen) {
    for (guint i = 0; i < chosen->entries->len; i++) {
        const ChosenEntry *entry = chosen->entries->pdata[i];
        print_safely(stream, "%s the entrant %s of '%s' (event %d).\n", start, entry->label,
                     entry->event_name, (int)entry->event);
    }
}

/* Prints what is about to be erased, and returns the affected bots as JSON. */
static json_t *print_erasure(FILE *stream, Ledger *ledger, const Chosen *chosen) {
    json_t *bots = json_array();
    for (guint i = 0; i < chosen->bot_ids->len; i++) {
        g_autoptr(SubmittedBot) bot = ledger_find_bot(ledger, chosen->bot_ids->pdata[i]);
        if (!bot)
            continue;
        items_add(bots, "{ss so}", "id", bot->who.id, "name", text_json(bot->who.name));
        print_safely(stream, "Erasing the bot %s (id %s), with its URL, owner and prompt.\n",
                     bot->who.name, bot->who.id);
    }
    print_entries(stream, "Erasing", chosen);
    if (chosen->bot_ids->len + chosen->entries->len == 0)
        fputs("No bot or entrant here has that name: check its spelling.\n", stream);
    fprintf(stream,
            "This erases %u version%s of code, and the names, prints and marks in %d match%s. The "
            "results stay.\n",
            chosen->source_hashes->len, plural(chosen->source_hashes->len), (int)chosen->matches,
            chosen->matches == 1 ? "" : "es");
    if (chosen->shared_sources > 0)
        fprintf(stream,
                "It keeps %d version%s of code that an example, another bot or another entrant "
                "also uses.\n",
                (int)chosen->shared_sources, plural(chosen->shared_sources));
    fflush(stream);
    return bots;
}

static bool confirm(GError **error) {
    g_autoptr(GString) answer = g_string_new(NULL);
    if (!isatty(STDIN_FILENO))
        return true;
    fputs("This cannot be undone. Erase them? [y/N] ", stderr);
    file_read_line(stdin, answer, BUFSIZ);
    return g_regex_match_simple("^\\s*y(es)?\\s*$", answer->str, G_REGEX_RAW | G_REGEX_CASELESS,
                                0) ||
           fail(error, FAILURE_INPUT, "nothing was changed");
}

static bool erase_or_explain(Ledger *ledger, const Retirement *retirement, const Chosen *chosen,
                             int *tries, GError **error) {
    g_autoptr(GPtrArray) problems = texts_new();
    stop_on_signals();
    bool erased = erase_chosen(ledger, retirement, chosen, tries, problems, error);
    warn_of_each(problems);
    return erased || fail_within(error, "the erasing is not finished, so run this again: ");
}

static bool erase(Invocation *invocation, const Retirement *retirement, GError **error) {
    Ledger *ledger = invocation->ledger.ledger;
    /* Take the tournament lock, because a running tournament would keep recording the erased
     * names. */
    g_auto(Descriptor) lock = tournament_lock(ledger_home(ledger), error);
    if (lock < 0)
        return false;
    g_auto(Chosen) chosen = retirement_choose(retirement, ledger);
    if (!ledger_ok(ledger, error))
        return false;
    g_autoptr(json_t) bots =
        print_erasure(option_given(invocation, OPTION_JSON) ? stderr : stdout, ledger, &chosen);
    int tries;
    if (!confirm(error) || !erase_or_explain(ledger, retirement, &chosen, &tries, error))
        return false;
    if (!print_json(invocation,
                    json_pack("{sO so si sI si}", "erased", bots, "entrants", entries_json(&chosen),
                              "sources", (int)chosen.source_hashes->len, "matches",
                              (json_int_t)chosen.matches, "tries", tries)))
        printf("Erased, along with %d saved tr%s. " STILL_HELD "\n", tries,
               tries == 1 ? "y" : "ies");
    return true;
}

/* Called when a name is not found. An earlier `retire --erase` may have been killed after it
 * removed that name, in which case this finishes the erasing. */
static bool finish_earlier_erasing(Invocation *invocation, GError **error) {
    Ledger *ledger = invocation->ledger.ledger;
    if (!option_given(invocation, OPTION_ERASE) || !ledger_holds_erased(ledger))
        return false;
    notice("%s. An earlier run was cut short, and is finished now", (*error)->message);
    g_clear_error(error);
    if (!ledger_erase_unused_bytes(ledger, error))
        return false;
    if (!print_json(invocation, json_pack("{s[] s[] si si si}", "erased", "entrants", "sources", 0,
                                          "matches", 0, "tries", 0)))
        puts(STILL_HELD);
    return true;
}

static void report_retired(Invocation *invocation, const GPtrArray *bots, const Chosen *chosen,
                           bool retired) {
    json_t *names = json_array();
    for (guint i = 0; i < bots->len; i++) {
        const Identity *who = &((SubmittedBot *)bots->pdata[i])->who;
        items_add(names, "{ss so}", "id", who->id, "name", text_json(who->name));
        if (!option_given(invocation, OPTION_JSON))
            print_safely(stdout, "%s %s (id %s).\n", retired ? "Retired" : "Restored", who->name,
                         who->id);
    }
    if (!print_json(invocation, json_pack("{so so}", retired ? "retired" : "restored", names,
                                          "entrants", entries_json(chosen))))
        print_entries(stdout, retired ? "Hid" : "Restored", chosen);
}

static bool retire(Invocation *invocation, const Retirement *retirement, bool retired,
                   GError **error) {
    Ledger *ledger = invocation->ledger.ledger;
    const char *owner = retirement->owner;
    for (guint i = 0; !retired && i < retirement->bots->len; i++)
        if (((SubmittedBot *)retirement->bots->pdata[i])->erased ||
            ((SubmittedBot *)retirement->bots->pdata[i])->to_erase)
            return fail(error, FAILURE_INPUT,
                        "the bot %s was erased, and cannot be put back: submit it again",
                        ((SubmittedBot *)retirement->bots->pdata[i])->who.id);
    g_auto(Chosen) chosen = retirement_choose(retirement, ledger);
    int owned = retire_bots(ledger, retirement->bots, owner, retired, error);
    if (owned < 0 || (retirement->event && !retire_entrants(retirement, ledger, retired, error)))
        return false;
    /* An unknown owner is not an error, because an owner may be barred before submitting a bot. But
     * the name may be a typo, so print a notice. */
    g_autofree char *suggestion = owner && owned == 0 ? retire_suggest_owner(ledger, owner) : NULL;
    if (suggestion)
        notice("no bot here belongs to %s.%s", owner, suggestion);
    report_retired(invocation, retirement->bots, &chosen, retired);
    if (owner && !invocation->printed_json)
        print_safely(stdout, "The owner %s, who has %d bot%s here, may %s submit from the web.\n",
                     owner, owned, plural(owned), retired ? "no longer" : "again");
    if (retirement->event && retirement->entries->len == 0 && !invocation->printed_json)
        print_safely(stdout, "The event '%s' is %s the web.\n", retirement->event->name,
                     retired ? "hidden from" : "back on");
    return true;
}

bool run_retire(Invocation *invocation, GError **error) {
    const char *owner = option_text(invocation, OPTION_OWNER, NULL),
               *name = option_text(invocation, OPTION_EVENT, NULL);
    bool retired = !option_given(invocation, OPTION_UNDO),
         erases = option_given(invocation, OPTION_ERASE);
    if (!owner && !name && invocation->argument_count == 0)
        return fail(error, FAILURE_USAGE, "name a bot, or give --owner NAME or --event NAME");
    if (owner && retired && !erases) /* an owner may be barred before the ledger exists */
        invocation->ledger.access = HOME_ADD;
    Ledger *ledger = check_only_one(invocation, OPTION_ERASE, OPTION_UNDO, error) &&
                             check_only_one(invocation, OPTION_OWNER, OPTION_EVENT, error)
                         ? invocation_ledger(invocation, error)
                         : NULL;
    g_autoptr(Event) event = ledger && name ? lookup_event(ledger, name, error) : NULL;
    if (!ledger || (name && !event))
        return false;
    g_autoptr(GPtrArray) bots = g_ptr_array_new_with_free_func((GDestroyNotify)submitted_bot_free);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(int));
    Retirement retirement = {
        .bots = bots, .owner = owner, .event = event, .entries = entries, .erases = erases};
    if (!find_named(&retirement, ledger, invocation->arguments, error))
        return finish_earlier_erasing(invocation, error);
    return erases ? erase(invocation, &retirement, error)
                  : retire(invocation, &retirement, retired, error);
}
