#include "model/entrant.h"

static void clear_entrant(void *data) {
    Entrant *entrant = data;
    identity_clear(&entrant->who);
    g_clear_pointer(&entrant->bot, bot_free);
}

GArray *entrants_new(void) {
    GArray *entrants = g_array_new(FALSE, FALSE, sizeof(Entrant));
    g_array_set_clear_func(entrants, clear_entrant);
    return entrants;
}
