/* Internal to ledger/. The columns of a match's row that describe its replay file. Pruning and
 * backup both read them. */
#pragma once

#include "sql.h"

typedef struct {
    gint64 number, replay_bytes;
    char *id, *replay;
} StoredReplay;

static inline void stored_replay_free(void *data) {
    StoredReplay *stored = data;
    g_free(stored->id);
    g_free(stored->replay);
    g_free(stored);
}

static const Column STORED_REPLAY_COLUMNS[] = {COLUMN(StoredReplay, number),
                                               COLUMN(StoredReplay, id),
                                               COLUMN(StoredReplay, replay),
                                               COLUMN(StoredReplay, replay_bytes),
                                               {0}};
static const RowType STORED_REPLAY = {STORED_REPLAY_COLUMNS, sizeof(StoredReplay),
                                      stored_replay_free};
