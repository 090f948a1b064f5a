/* Stores and reads the replay files in a home folder. Each file is completely written and synced
 * before any row of the ledger refers to it. */
#pragma once

#include "ledger/matches.h"

/* Assigns the match an id and writes its replay. If `sync` is false, call archive_sync before
 * recording the match: one sync for many files is far cheaper. Any thread may call this. */
bool archive_store(const char *home, PlayedMatch *match, bool sync, GError **error);
bool archive_sync(const char *home, GError **error);

/* Writes one file in the home atomically. */
bool archive_write(const char *home, const char *relative, GBytes *content, bool sync,
                   GError **error);

/* Removes the replay of a match that will not be recorded after all. */
void archive_discard(const char *home, const PlayedMatch *match);

/* Stores the replay of a match, records the match in the ledger, and returns its record. */
MatchRecord *archive_record(Ledger *ledger, PlayedMatch *match, MatchKind kind, GError **error);

/* Reads the replay of a recorded match. If the replay was pruned, the error says so. */
Replay *archive_read(const Ledger *ledger, const MatchRecord *record, GError **error);

/* Fails if a replay file is damaged. `size` is the size that the file was written with. Sets
 * `content` whenever the file can be read, even if it is damaged. */
bool archive_check(const Ledger *ledger, const char *relative, gint64 size, GBytes **content,
                   GError **error);

/* Returns the paths of the replay files, complete or partly written, that no row refers to. The
 * paths are relative to the home. */
GPtrArray *archive_list_strays(Ledger *ledger);
