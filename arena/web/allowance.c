#include "allowance.h"

#define HOUR ((gint64)3600 * G_USEC_PER_SEC)

struct Allowance {
    int most;
    GMutex mutex;
    GHashTable *taken; /* by address */
    gint64 hour_began;
};

Allowance *allowance_new(int most) {
    Allowance allowance = {most,
                           .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&allowance, sizeof allowance);
}

void allowance_free(Allowance *allowance) {
    g_hash_table_unref(allowance->taken);
    g_free(allowance);
}

int allowance_take(Allowance *allowance, const char *address) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&allowance->mutex);
    gint64 now = g_get_monotonic_time();
    if (!allowance->hour_began || now - allowance->hour_began > HOUR) {
        g_hash_table_remove_all(allowance->taken);
        allowance->hour_began = now;
    }
    int had = GPOINTER_TO_INT(g_hash_table_lookup(allowance->taken, address));
    if (had >= allowance->most)
        return (int)((allowance->hour_began + HOUR - now) / G_USEC_PER_SEC) + 1;
    g_hash_table_insert(allowance->taken, g_strdup(address), GINT_TO_POINTER(had + 1));
    return 0;
}
