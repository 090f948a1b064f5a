#include "ladder/demo.h"

#include "bots/examples.h"
#include "bots/scales.h"
#include "contest/schedule.h"
#include "contest/standings.h"
#include "ladder/admit.h"
#include "ladder/history.h"
#include "ladder/season.h"
#include "ledger/bots.h"
#include "ledger/seasons.h"
#include "support/text.h"

/* Two seeds are enough to rank the examples. The first tournament plays the other seeds. */
enum { DEMO_SEEDS = 2 };

static bool enter_example(Ledger *ledger, Lanes *lanes, const char *name, GError **error) {
    g_autofree char *url = g_strconcat(EXAMPLE_SCHEME, name, NULL);
    g_autoptr(Bot) bot = bot_from_example(name);
    g_auto(Registration) registration = {0};
    return admit_bot(ledger, lanes,
                     &(Candidate){.origin = {.repository = url,
                                             .branch = "",
                                             .url = url,
                                             .owner = "examples",
                                             .commit = ""},
                                  .bot = bot,
                                  .submitter = SUBMITTER_REFRESH},
                     &registration, error);
}

static bool play_under(Ledger *ledger, const Rules *rules, GError **error) {
    Rules current;
    return season_rules(ledger, &current, error) &&
           (rules_equal(rules, &current) ||
            (season_start(ledger, rules, STANDARD_SEEDS, error) && season_settle(ledger, error)));
}

/* Enters the example bots and the bots of the scale. The scale's bots have known ratings, so they
 * show how strong each rank on the ladder is. */
static bool enter_bots(Ledger *ledger, Lanes *lanes, GError **error) {
    Rules rules;
    if (!season_rules(ledger, &rules, error))
        return false;
    g_autoptr(GPtrArray) names = example_names();
    g_autoptr(ScaleFolder) scale = scale_for_rules(&rules, NULL);
    for (guint i = 0; scale && i < scale->bots->len; i++)
        if (!bot_is_example(scale->scale.steps[i].name))
            texts_add(names, "%s", scale->scale.steps[i].name);
    for (guint i = 0; i < names->len; i++)
        if (!enter_example(ledger, lanes, names->pdata[i], error))
            return false;
    return true;
}

bool demo_fill(Ledger *ledger, Lanes *lanes, const Rules *rules, GPtrArray *notices,
               GError **error) {
    g_autoptr(GPtrArray) bots = ledger_list_bots(ledger);
    for (guint i = 0; i < bots->len; i++)
        if (!g_str_has_prefix(((SubmittedBot *)bots->pdata[i])->url, EXAMPLE_SCHEME)) {
            texts_add(notices, "--demo adds nothing to an arena that has bots of its own");
            return true;
        }
    g_auto(Season) newest = ledger_find_season(ledger, NEWEST_SEASON);
    Rules hill;
    if (!rules && !newest.id && rules_named("hill", &hill))
        rules = &hill;
    if ((rules && !play_under(ledger, rules, error)) || !enter_bots(ledger, lanes, error))
        return false;
    g_autoptr(Contest) ladder =
        season_ensure(ledger, notices, error) ? season_load(ledger, 0, error) : NULL;
    if (!ladder)
        return false;
    contest_pair_all(ladder);
    g_auto(Schedule) schedule = schedule_begin(ladder, DEMO_SEEDS * SIDES);
    if (!schedule_plan(&schedule, NULL, error) || !schedule_play(&schedule, lanes, 0, error))
        return false;
    g_autoptr(GArray) standings = standings_of_bots(ladder);
    return history_record(ladder, standings, error);
}
