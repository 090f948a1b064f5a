#include "ladder/prepare.h"

#include "ladder/season.h"
#include "ledger/seasons.h"
#include "refresh.h"
#include "support/text.h"

static bool start_season(Ledger *ledger, Lanes *lanes, const LadderPlan *plan, GError **error) {
    g_auto(Season) before = ledger_find_season(ledger, NEWEST_SEASON);
    Rules rules = plan->rules ? *plan->rules : before.rules;
    if (!ledger_ok(ledger, error) || !lanes_check(lanes, error))
        return false;
    if (before.unfinished && rules_equal(&before.rules, &rules) &&
        (int)before.seeds->len == plan->seeds) {
        texts_add(plan->notices,
                  "season %d goes on, since the --new-season that began it did not finish",
                  (int)before.id);
        return true;
    }
    return season_start(ledger, &rules, plan->seeds, error);
}

Contest *ladder_prepare(Ledger *ledger, Lanes *lanes, LadderPlan *plan, GError **error) {
    /* Refreshing stops halfway to the deadline, to leave time for the matches. */
    gint64 halfway = plan->deadline ? (g_get_monotonic_time() + plan->deadline) / 2 : 0;
    bool ready = (plan->new_season ? start_season(ledger, lanes, plan, error)
                                   : season_ensure(ledger, plan->notices, error)) &&
                 (!plan->refresh || refresh_bots(ledger, lanes, plan, halfway, error));
    return ready ? season_load(ledger, 0, error) : NULL;
}
