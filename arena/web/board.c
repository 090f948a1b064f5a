#include "web/board.h"

#include "coach/prompt.h"
#include "ladder/season.h"
#include "ladder/standings.h"
#include "ledger/bots.h"

json_t *board_make(Ledger *ledger, GError **error) {
    /* First: if a bot is retired meanwhile, the board then shows as out of date. */
    g_autoptr(json_t) retired = ledger_retired_keys(ledger);
    g_autoptr(Contest) ladder = season_load(ledger, 0, error);
    if (!ladder)
        return NULL;
    json_t *bots = standings_of_bots(ladder), *by_hash = json_object();
    for (size_t i = 0; i < json_array_size(bots); i++)
        json_object_set(by_hash, row_text(json_array_get(bots, i), "source_hash"),
                        json_array_get(bots, i));
    g_autofree char *prompt = prompt_text(&ladder->rules);
    return json_pack("{so so so sO sI ss}", "bots", bots, "models", standings_of_models(ladder),
                     "by_hash", by_hash, "retired", retired, "season", (json_int_t)ladder->season,
                     "prompt", prompt);
}
