#include "entrants.h"

#include "events/event.h"
#include "ladder/prepare.h"

bool wants_event(const Invocation *invocation) {
    return invocation->argument_count > 0 || option_given(invocation, OPTION_FROM);
}

static bool refuse(const Invocation *invocation, OptionId option, const char *reason,
                   GError **error) {
    return !option_given(invocation, option) ||
           fail(error, FAILURE_USAGE, "--%s %s", OPTIONS[option].name, reason);
}

bool check_contest_flags(const Invocation *invocation, GError **error) {
    static const char FOR_LADDER[] = "is for the ladder, and naming bots makes an event";
    static const char FOR_EVENT[] = "is for an event: name its bots, or give --from FILE";
    static const char FOR_SEASON[] = "would change the ladder's season: add --new-season";
    if (wants_event(invocation))
        return refuse(invocation, OPTION_REFRESH, FOR_LADDER, error) &&
               refuse(invocation, OPTION_NEW_SEASON, FOR_LADDER, error) &&
               check_seed_range(invocation, STANDARD_SEEDS, error);
    return refuse(invocation, OPTION_NAME, FOR_EVENT, error) &&
           refuse(invocation, OPTION_SEED, FOR_EVENT, error) &&
           (option_given(invocation, OPTION_NEW_SEASON) ||
            (refuse(invocation, OPTION_RULES, FOR_SEASON, error) &&
             refuse(invocation, OPTION_SEEDS, FOR_SEASON, error)));
}

static Contest *open_event(Invocation *invocation, Lanes *lanes, const Lookup *lookup,
                           const Rules *rules, Roster *roster, GError **error) {
    EventPlan plan = {rules, option_number(invocation, OPTION_SEED, 0),
                      (int)option_number(invocation, OPTION_SEEDS, STANDARD_SEEDS)};
    return roster_gather(roster, lookup, invocation->arguments,
                         option_text(invocation, OPTION_FROM, NULL), error)
               ? event_open(invocation->ledger.ledger, lanes, roster, &plan, error)
               : NULL;
}

Contest *open_contest(Invocation *invocation, Lanes *lanes, gint64 deadline, Roster *roster,
                      GError **error) {
    Rules rules;
    Lookup lookup;
    Ledger *ledger = invocation_ledger(invocation, error);
    if (!ledger || !invocation_rules(invocation, &rules, error) ||
        !invocation_lookup(invocation, &lookup, error))
        return NULL;
    g_autoptr(GPtrArray) notices = texts_new();
    LadderPlan plan = {option_given(invocation, OPTION_NEW_SEASON),
                       option_given(invocation, OPTION_RULES) ? &rules : NULL,
                       (int)option_number(invocation, OPTION_SEEDS, STANDARD_SEEDS),
                       option_given(invocation, OPTION_REFRESH) ? &lookup.access : NULL,
                       deadline,
                       notices,
                       roster->problems};
    Contest *contest = wants_event(invocation)
                           ? open_event(invocation, lanes, &lookup, &rules, roster, error)
                           : ladder_prepare(ledger, lanes, &plan, error);
    notify_of_each(notices);
    warn_of_each(roster->problems);
    return contest;
}
