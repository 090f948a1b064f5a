#include "allowance.h"

struct Allowance {
    gint64 period;
    GMutex mutex;
    GHashTable *taken;    /* by account */
    GHashTable *accounts; /* by receipt */
    gint64 began;
};

Allowance *allowance_new(int seconds) {
    Allowance allowance = {(gint64)seconds * G_USEC_PER_SEC,
                           .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .accounts =
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&allowance, sizeof allowance);
}

void allowance_free(Allowance *allowance) {
    g_hash_table_unref(allowance->taken);
    g_hash_table_unref(allowance->accounts);
    g_free(allowance);
}

static int count_of(const Allowance *allowance, const char *account) {
    return GPOINTER_TO_INT(g_hash_table_lookup(allowance->taken, account));
}

static void add(Allowance *allowance, const char *account, int more) {
    g_hash_table_insert(allowance->taken, g_strdup(account),
                        GINT_TO_POINTER(count_of(allowance, account) + more));
}

static int seconds_to_wait(Allowance *allowance, const char *account, int most) {
    gint64 now = g_get_monotonic_time();
    if (!allowance->began || now - allowance->began > allowance->period) {
        g_hash_table_remove_all(allowance->taken);
        g_hash_table_remove_all(allowance->accounts);
        allowance->began = now;
    }
    return count_of(allowance, account) < most
               ? 0
               : (int)((allowance->began + allowance->period - now) / G_USEC_PER_SEC) + 1;
}

int allowance_wait(Allowance *allowance, const char *account, int most) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&allowance->mutex);
    return seconds_to_wait(allowance, account, most);
}

int allowance_take(Allowance *allowance, const char *account, int most, const char *receipt) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&allowance->mutex);
    int seconds = seconds_to_wait(allowance, account, most);
    if (seconds == 0)
        add(allowance, account, 1);
    if (seconds == 0 && receipt)
        g_hash_table_insert(allowance->accounts, g_strdup(receipt), g_strdup(account));
    return seconds;
}

void allowance_refund(Allowance *allowance, const char *receipt) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&allowance->mutex);
    const char *account = g_hash_table_lookup(allowance->accounts, receipt);
    if (account)
        add(allowance, account, -1);
    g_hash_table_remove(allowance->accounts, receipt);
}
