/* A replay's file, for the hosts. */
#pragma once

#include "replay/replay.h"
#include "support/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* Above the longest legal match, pretty-printed. */
#define REPLAY_MOST_BYTES ((gsize)256 << 20)

GBytes *replay_to_json(const Replay *replay);
GBytes *replay_to_gzip(const Replay *replay);

/* Reads a stranger's replay: gzipped or not, in any layout, with or without a byte-order mark. */
Replay *replay_parse(GBytes *bytes, GError **error);
Replay *replay_read_file(const char *path, GError **error);
/* A form that is much quicker to read, for sending to the same release. A replay's file is a brief
 * too. */
GBytes *replay_to_compact(const Replay *replay);
Replay *replay_parse_compact(GBytes *bytes, GError **error);

/* True if this is a gzip file that is as it was written. */
bool replay_checksum_holds(GBytes *bytes);
