#include "ladder/prepare.h"

#include "ladder/season.h"
#include "refresh.h"
#include "replay/rules_json.h"
#include "support/text.h"

static bool start_season(Ledger *ledger, Lanes *lanes, const LadderPlan *plan, GError **error) {
    Rules before, rules = plan->rules ? *plan->rules : rules_standard();
    if (!lanes_check(lanes, error) || !season_rules(ledger, &before, error))
        return false;
    g_autofree char *old_text = rules_to_text(&before);
    if (!plan->rules && !rules_equal(&before, &rules))
        texts_add(plan->notices, "the new season has the standard rules. The last one had %s",
                  old_text);
    return season_start(ledger, &rules, plan->seeds, error);
}

Contest *ladder_prepare(Ledger *ledger, Lanes *lanes, LadderPlan *plan, GError **error) {
    /* Which leaves time to play. */
    gint64 halfway = plan->deadline ? (g_get_monotonic_time() + plan->deadline) / 2 : 0;
    bool ready = (plan->new_season ? start_season(ledger, lanes, plan, error)
                                   : season_ensure(ledger, plan->notices, error)) &&
                 (!plan->refresh || refresh_bots(ledger, lanes, plan, halfway, error));
    return ready ? season_load(ledger, 0, error) : NULL;
}
