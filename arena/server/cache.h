/* Bytes by key, within a bound; the oldest go first. Any thread may use it. */
#pragma once

#include <glib.h>

typedef struct Cache Cache;

Cache *cache_new(gsize most_bytes);
void cache_free(Cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_free)

/* A new reference, or NULL. */
GBytes *cache_get(Cache *cache, const char *key);
void cache_put(Cache *cache, const char *key, GBytes *bytes);
