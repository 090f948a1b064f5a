#include "allowance.h"

struct Allowance {
    gint64 period;
    GMutex mutex;
    GHashTable *taken; /* by account */
    gint64 began;
};

Allowance *allowance_new(int seconds) {
    Allowance allowance = {(gint64)seconds * G_USEC_PER_SEC,
                           .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&allowance, sizeof allowance);
}

void allowance_free(Allowance *allowance) {
    g_hash_table_unref(allowance->taken);
    g_free(allowance);
}

int allowance_take(Allowance *allowance, const char *account, int most) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&allowance->mutex);
    gint64 now = g_get_monotonic_time();
    if (!allowance->began || now - allowance->began > allowance->period) {
        g_hash_table_remove_all(allowance->taken);
        allowance->began = now;
    }
    int had = GPOINTER_TO_INT(g_hash_table_lookup(allowance->taken, account));
    if (had >= most)
        return (int)((allowance->began + allowance->period - now) / G_USEC_PER_SEC) + 1;
    g_hash_table_insert(allowance->taken, g_strdup(account), GINT_TO_POINTER(had + 1));
    return 0;
}
