#include "rate_limit.h"

struct RateLimit {
    gint64 period;
    GMutex mutex;
    GHashTable *taken;    /* maps an account to its number of requests */
    GHashTable *accounts; /* maps a receipt to its account */
    gint64 began;
};

RateLimit *rate_limit_new(int seconds) {
    RateLimit rate_limit = {.period = (gint64)seconds * G_USEC_PER_SEC,
                            .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            .accounts =
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&rate_limit, sizeof rate_limit);
}

void rate_limit_free(RateLimit *rate_limit) {
    g_hash_table_unref(rate_limit->taken);
    g_hash_table_unref(rate_limit->accounts);
    g_free(rate_limit);
}

static int count_of(const RateLimit *rate_limit, const char *account) {
    return GPOINTER_TO_INT(g_hash_table_lookup(rate_limit->taken, account));
}

static void add(RateLimit *rate_limit, const char *account, int more) {
    g_hash_table_insert(rate_limit->taken, g_strdup(account),
                        GINT_TO_POINTER(count_of(rate_limit, account) + more));
}

static int seconds_to_wait(RateLimit *rate_limit, const char *account, int most) {
    gint64 now = g_get_monotonic_time();
    if (!rate_limit->began || now - rate_limit->began > rate_limit->period) {
        g_hash_table_remove_all(rate_limit->taken);
        g_hash_table_remove_all(rate_limit->accounts);
        rate_limit->began = now;
    }
    return count_of(rate_limit, account) < most
               ? 0
               : (int)((rate_limit->began + rate_limit->period - now) / G_USEC_PER_SEC) + 1;
}

int rate_limit_wait(RateLimit *rate_limit, const char *account, int most) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&rate_limit->mutex);
    return seconds_to_wait(rate_limit, account, most);
}

int rate_limit_take(RateLimit *rate_limit, const char *account, int most, const char *receipt) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&rate_limit->mutex);
    int seconds = seconds_to_wait(rate_limit, account, most);
    if (seconds == 0)
        add(rate_limit, account, 1);
    if (seconds == 0 && receipt)
        g_hash_table_insert(rate_limit->accounts, g_strdup(receipt), g_strdup(account));
    return seconds;
}

void rate_limit_refund(RateLimit *rate_limit, const char *receipt) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&rate_limit->mutex);
    const char *account = g_hash_table_lookup(rate_limit->accounts, receipt);
    if (account)
        add(rate_limit, account, -1);
    g_hash_table_remove(rate_limit->accounts, receipt);
}
