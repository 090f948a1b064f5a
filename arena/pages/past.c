#include "pages/past.h"

#include "present/public.h"

struct Past {
    GMutex mutex;
    GHashTable *seasons; /* maps a season's id to its SeasonStandings */
};

Past *past_new(void) {
    Past *past = g_new0(Past, 1);
    past->seasons = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)season_standings_free);
    return past;
}

void past_free(Past *past) {
    g_hash_table_unref(past->seasons);
    g_free(past);
}

static const SeasonStandings *find(Past *past, Ledger *ledger, gint64 id, GError **error) {
    g_mutex_lock(&past->mutex);
    SeasonStandings *found = g_hash_table_lookup(past->seasons, GSIZE_TO_POINTER(id));
    if (!found && (found = season_standings(ledger, id, error)))
        g_hash_table_insert(past->seasons, GSIZE_TO_POINTER(id), found);
    g_mutex_unlock(&past->mutex);
    return found;
}

static Identity shown(const Identity *who, GHashTable *retired) {
    Identity copy = identity_copy(who);
    public_redact_identity(&copy, g_hash_table_contains(retired, who->id));
    return copy;
}

static GArray *shown_bots(const GArray *bots, GHashTable *retired) {
    GArray *standings = standings_new();
    for (guint i = 0; i < bots->len; i++) {
        const Standing *own = standing_at(bots, i);
        Standing standing = *own;
        standing.who = shown(&own->who, retired);
        standing.twins = NULL;
        for (guint twin = 0; twin < standing_twin_count(own); twin++)
            identities_add(&standing.twins, shown(standing_twin(own, twin), retired));
        g_array_append_val(standings, standing);
    }
    return standings;
}

SeasonStandings *past_season(Past *past, Ledger *ledger, gint64 id, GHashTable *retired,
                             GError **error) {
    const SeasonStandings *found = find(past, ledger, id, error);
    if (!found)
        return NULL;
    SeasonStandings copy = {.season = found->season, .bots = shown_bots(found->bots, retired)};
    copy.season.seeds = g_array_ref(found->season.seeds);
    g_autoptr(GPtrArray) declared = g_ptr_array_new();
    for (guint i = 0; i < copy.bots->len; i++)
        g_ptr_array_add(declared, standing_at(copy.bots, i)->who.llm);
    copy.models = public_models(found->models, declared);
    return g_memdup2(&copy, sizeof copy);
}
