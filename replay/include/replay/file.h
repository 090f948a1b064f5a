/* Reads and writes replay files. Unlike replay/core, this needs GLib. */
#pragma once

#include "replay/replay.h"
#include "support/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* A replay larger than this is rejected. The longest legal match fits, even pretty-printed. */
#define REPLAY_MOST_BYTES ((gsize)256 << 20)

GBytes *replay_to_json(const Replay *replay);
GBytes *replay_to_gzip(const Replay *replay);

/* These read an untrusted replay. It may be gzipped, may have any whitespace and key order, and may
 * start with a byte-order mark. */
Replay *replay_parse(GBytes *bytes, GError **error);
Replay *replay_read_file(const char *path, GError **error);
/* The compact form is much quicker to parse, and is only for sending to the same release of
 * botarena. replay_parse_compact() also accepts an ordinary replay file. */
GBytes *replay_to_compact(const Replay *replay);
Replay *replay_parse_compact(GBytes *bytes, GError **error);

/* Returns true if the bytes are a complete gzip file whose checksum matches. */
bool replay_checksum_holds(GBytes *bytes);
