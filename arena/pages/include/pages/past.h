/* A thread-safe cache of the standings of past seasons. They never change, so each is computed only
 * once. */
#pragma once

#include "ladder/season.h"

typedef struct Past Past;

Past *past_new(void);
void past_free(Past *past);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Past, past_free)

/* Returns a copy of a season's standings, redacted for the public. `retired` holds the ids of the
 * retired bots. The season must have ended. */
SeasonStandings *past_season(Past *past, Ledger *ledger, gint64 id, GHashTable *retired,
                             GError **error);
