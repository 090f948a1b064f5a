/* Whether one version of a bot is better than another. */
#pragma once

#include "coach/practice.h"

/* Both play the plan's opponents and seeds, and each other; the plan's own bot is not used. Gives
 * a `verdict` of better, worse or unclear; the gain in `score` and in `hp_margin`, each as
 * `difference`, `low` and `high`; and the reports `old`, `new` and `head_to_head`. */
json_t *compare_bots(Lanes *lanes, const Bot *old, const Bot *new, PracticePlan plan,
                     GError **error);
