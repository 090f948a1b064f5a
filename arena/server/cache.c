#include "cache.h"

struct Cache {
    GMutex mutex;
    GHashTable *entries;
    GQueue keys; /* oldest first */
    gsize bytes, most_bytes;
};

static void unref_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

Cache *cache_new(gsize most_bytes) {
    Cache *cache = g_new0(Cache, 1);
    cache->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_bytes);
    cache->most_bytes = most_bytes;
    return cache;
}

void cache_free(Cache *cache) {
    g_queue_clear(&cache->keys);
    g_hash_table_unref(cache->entries);
    g_free(cache);
}

GBytes *cache_get(Cache *cache, const char *key) {
    g_mutex_lock(&cache->mutex);
    GBytes *bytes = g_hash_table_lookup(cache->entries, key);
    bytes = bytes ? g_bytes_ref(bytes) : NULL;
    g_mutex_unlock(&cache->mutex);
    return bytes;
}

void cache_put(Cache *cache, const char *key, GBytes *bytes) {
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);
    g_mutex_lock(&cache->mutex);
    if (!g_hash_table_contains(cache->entries, key)) {
        g_queue_push_tail(&cache->keys, g_strdup(key));
        /* Store an exact-size copy, since a buffer that grew by appending may be half unused. */
        g_hash_table_insert(cache->entries, g_queue_peek_tail(&cache->keys),
                            g_bytes_new(data, size));
        cache->bytes += size;
    }
    while (cache->bytes > cache->most_bytes) {
        const char *oldest = g_queue_pop_head(&cache->keys);
        cache->bytes -= g_bytes_get_size(g_hash_table_lookup(cache->entries, oldest));
        g_hash_table_remove(cache->entries, oldest);
    }
    g_mutex_unlock(&cache->mutex);
}
