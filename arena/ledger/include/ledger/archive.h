/* The replay files of a home. A file is whole and synced before any row points at it. */
#pragma once

#include "ledger/matches.h"

/* Gives the match an id and writes its replay. With `sync` false, call archive_sync before
 * recording it: one sync for many files is far cheaper. Any thread may call this. */
bool archive_store(const char *home, PlayedMatch *match, bool sync, GError **error);
bool archive_sync(const char *home, GError **error);

/* Writes one file of the home whole, or not at all. */
bool archive_write(const char *home, const char *relative, GBytes *content, bool sync,
                   GError **error);

/* Removes the replay of a match that will not be recorded after all. */
void archive_discard(const char *home, const PlayedMatch *match);

/* Stores and records one match, and gives its row. */
MatchRecord *archive_record(Ledger *ledger, PlayedMatch *match, MatchKind kind, GError **error);

/* The replay of a match row. Says so if it was pruned. */
Replay *archive_read(const Ledger *ledger, const MatchRecord *record, GError **error);

/* Fails if a replay, which was written with this size, is damaged. Gives its bytes whenever it can
 * be read. */
bool archive_check(const Ledger *ledger, const char *relative, gint64 size, GBytes **content,
                   GError **error);

/* The replay files, whole or partly written, that no row points at. The paths are relative to the
 * home. */
GPtrArray *archive_list_strays(Ledger *ledger);
