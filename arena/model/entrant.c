#include "model/entrant.h"

static void clear_entrant(void *data) {
    Entrant *entrant = data;
    identity_clear(&entrant->who);
    g_clear_pointer(&entrant->bot, bot_free);
    g_clear_pointer(&entrant->twins, g_array_unref);
}

char *undisputed_model(const Identity *who, const GArray *twins) {
    g_autofree char *key = model_key(who->llm);
    for (guint i = 0; twins && i < twins->len; i++) {
        const Identity *twin = &g_array_index(twins, Identity, i);
        g_autofree char *other = model_key(twin->llm);
        if (twin->kin == KIN_EQUAL && !g_str_equal(key, other))
            return NULL;
    }
    return g_steal_pointer(&key);
}

GArray *entrants_new(void) {
    GArray *entrants = g_array_new(FALSE, FALSE, sizeof(Entrant));
    g_array_set_clear_func(entrants, clear_entrant);
    return entrants;
}
