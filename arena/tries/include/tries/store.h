/* Where tries are kept: a folder each, under tries/ in the home, within limits on time and disk.
 *
 * A folder is named by a hash of its try's id, and a match's id starts with that name. So a match
 * is found from its id alone, and whoever is given one cannot get to the try or its other matches.
 * Any thread may use a store. */
#pragma once

#include "ledger/ledger.h"
#include "tries/try.h"

typedef struct TryStore TryStore;

typedef struct {
    double seconds, bytes;
} TryLimits;

/* Tries that were under way when the server ended are open again. */
TryStore *try_store_open(const char *home, TryLimits limits);
void try_store_free(TryStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TryStore, try_store_free)

/* Gives the try its id. The answer is kept only for as long as the try is open. */
bool try_store_add(TryStore *store, Try *try, const char *answer, GError **error);
char *try_store_answer(const TryStore *store, const Try *try, GError **error);
bool try_store_save(TryStore *store, const Try *try, GError **error);

bool try_store_is_open(TryStore *store, const char *id);

/* Takes it out of the queue, as saving one that has ended does. */
void try_store_close(TryStore *store, const char *id);

/* Writes the replay, and gives the match's record. */
MatchRecord *try_store_match(const TryStore *store, const Try *try, PlayedMatch *match,
                             GError **error);

/* Of Job, with only their id, kind and address; oldest first. */
GPtrArray *try_store_open_jobs(TryStore *store);

/* Removes the tries that are too old. Then, until the rest fit, it removes the oldest of the
 * address that holds most. */
void try_store_sweep(TryStore *store);

/* Each is NULL if there is none. The ledger says how the opponents are shown. */
Try *try_store_find(TryStore *store, Ledger *ledger, const char *id);
MatchRecord *try_store_find_match(TryStore *store, Ledger *ledger, const char *id);
/* Removes from a home the tries that name any of these bot ids or source hashes, even beside a
 * server. Gives how many. */
int tries_remove_naming(const char *home, const GPtrArray *words);
