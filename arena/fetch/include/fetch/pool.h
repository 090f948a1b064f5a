/* Fetches several repositories at once, and notices a host that is throttling or down. */
#pragma once

#include "fetch/fetch.h"

#define SAYS_HOST_IS_BUSY "its host is throttling or down"

typedef struct {
    FetchRequest request;
    Fetched fetched;
    GError *problem;
} PooledFetch;

typedef struct FetchPool FetchPool;

FetchPool *fetch_pool_new(void);
/* Waits for the fetches that are under way. */
void fetch_pool_free(FetchPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FetchPool, fetch_pool_free)

bool fetch_pool_is_full(const FetchPool *pool);

/* True once several fetches in a row have found the host throttling or down. The caller should then
 * start no more fetches from that host. `host` is NULL for a local repository. */
bool fetch_pool_gave_up_on(const FetchPool *pool, const char *host);

void fetch_pool_start(FetchPool *pool, PooledFetch *fetch);

/* Waits for any fetch to end, and returns it. Returns NULL if none is under way. */
PooledFetch *fetch_pool_finish(FetchPool *pool);
