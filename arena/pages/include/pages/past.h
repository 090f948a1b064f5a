/* The standings of past seasons, which never change and so are worked out once. Any thread may use
 * it. */
#pragma once

#include "ladder/season.h"

typedef struct Past Past;

Past *past_new(void);
void past_free(Past *past);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Past, past_free)

/* As the public may see them, given the ids of the retired bots. The season must have ended. */
SeasonStandings *past_season(Past *past, Ledger *ledger, gint64 id, GHashTable *retired,
                             GError **error);
