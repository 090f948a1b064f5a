/* A thread-safe cache of bytes with a size limit. The oldest entries are evicted first. */
#pragma once

#include <glib.h>

typedef struct Cache Cache;

Cache *cache_new(gsize most_bytes);
void cache_free(Cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_free)

/* Returns a new reference, or NULL if the key is not cached. */
GBytes *cache_get(Cache *cache, const char *key);
void cache_put(Cache *cache, const char *key, GBytes *bytes);
