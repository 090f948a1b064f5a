#include "ladder/demo.h"

#include "ladder/schedule.h"
#include "ladder/season.h"
#include "ladder/submit.h"
#include "support/text.h"

/* Enough to rank them. The first tournament plays the other seeds. */
enum { DEMO_SEEDS = 2 };

static bool enter_example(Ledger *ledger, Lanes *lanes, const char *name, GError **error) {
    g_autofree char *url = g_strconcat(EXAMPLE_SCHEME, name, NULL);
    g_auto(Fetched) fetched = {bot_from_example(name), g_strdup(""), g_strdup("")};
    Address address = {.url = url, .repository = url, .owner = "examples"};
    g_autoptr(json_t) bot = submit_fetched(
        ledger, lanes, &(Submission){{&address}, SUBMITTER_REFRESH}, &fetched, error);
    return bot != NULL;
}

bool demo_fill(Ledger *ledger, const char *sandbox, int jobs, GPtrArray *notices, GError **error) {
    g_autoptr(json_t) bots = ledger_list_bots(ledger);
    for (size_t i = 0; i < json_array_size(bots); i++)
        if (!g_str_has_prefix(row_text(json_array_get(bots, i), "url"), EXAMPLE_SCHEME)) {
            texts_add(notices, "--demo adds nothing to an arena that has bots of its own");
            return true;
        }
    g_autoptr(GPtrArray) names = example_names();
    g_autoptr(Lanes) lanes = lanes_new(sandbox, jobs, true);
    for (guint i = 0; i < names->len; i++)
        if (!enter_example(ledger, lanes, names->pdata[i], error))
            return false;
    g_autoptr(Contest) ladder =
        season_ensure(ledger, notices, error) ? season_load(ledger, 0, error) : NULL;
    if (!ladder)
        return false;
    contest_pair_all(ladder);
    g_auto(Schedule) schedule = schedule_begin(ladder, DEMO_SEEDS * SIDES);
    return schedule_plan(&schedule, NULL, error) && schedule_play(&schedule, lanes, 0, error);
}
