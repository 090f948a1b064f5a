#include "fetch/pool.h"

enum { AT_ONCE = 8, MOST_BUSY_IN_A_ROW = 8 };

struct FetchPool {
    GThreadPool *threads;
    GAsyncQueue *ended;
    int under_way;
    GHashTable *busy_in_a_row; /* keyed by interned host name */
};

static void fetch_one(void *data, void *ended) {
    PooledFetch *fetch = data;
    fetch_bot(&fetch->request, &fetch->fetched, &fetch->problem);
    g_async_queue_push(ended, fetch);
}

FetchPool *fetch_pool_new(void) {
    FetchPool pool = {.ended = g_async_queue_new(), .busy_in_a_row = g_hash_table_new(NULL, NULL)};
    pool.threads = g_thread_pool_new(fetch_one, pool.ended, AT_ONCE, TRUE, NULL);
    return g_memdup2(&pool, sizeof pool);
}

void fetch_pool_free(FetchPool *pool) {
    g_thread_pool_free(pool->threads, FALSE, TRUE);
    g_async_queue_unref(pool->ended);
    g_hash_table_unref(pool->busy_in_a_row);
    g_free(pool);
}

bool fetch_pool_is_full(const FetchPool *pool) {
    return pool->under_way == AT_ONCE;
}

static int busy_in_a_row(const FetchPool *pool, const char *host) {
    return GPOINTER_TO_INT(g_hash_table_lookup(pool->busy_in_a_row, g_intern_string(host)));
}

bool fetch_pool_gave_up_on(const FetchPool *pool, const char *host) {
    return busy_in_a_row(pool, host) >= MOST_BUSY_IN_A_ROW;
}

void fetch_pool_start(FetchPool *pool, PooledFetch *fetch) {
    pool->under_way++;
    g_thread_pool_push(pool->threads, fetch, NULL);
}

PooledFetch *fetch_pool_finish(FetchPool *pool) {
    if (pool->under_way == 0)
        return NULL;
    PooledFetch *fetch = g_async_queue_pop(pool->ended);
    const char *host = g_intern_string(fetch->request.repo->host);
    int busy = fetch->fetched.host != HOST_FINE ? busy_in_a_row(pool, host) + 1 : 0;
    g_hash_table_insert(pool->busy_in_a_row, (char *)host, GINT_TO_POINTER(busy));
    pool->under_way--;
    return fetch;
}
