/* The whole record of one match, and its file. docs/formats.md describes the format. */
#pragma once

#include "engine/mark.h"
#include "engine/match.h"
#include "engine/note.h"
#include "support/error.h"

#include <stdint.h>

#define REPLAY_FORMAT 1

/* Above the longest legal match, pretty-printed. */
#define REPLAY_MOST_BYTES ((gsize)256 << 20)

enum { NAME_MOST_CHARACTERS = 64 };

/* One printable line each. `llm` is empty if the bot does not say. */
typedef struct {
    const char *name, *llm, *source_hash;
} Contestant;

typedef struct {
    const char *python; /* the version that ran the bots, or NULL if the file does not say */
    Rules rules;
    int64_t seed;
    Contestant bots[SIDES];
    const char *tags[SIDES]; /* what tells each from its namesakes, or NULL; no file has them */
    World start;
    GArray *ticks; /* of Tick */
    GArray *notes; /* of Note, by tick and then by side */
    GArray *marks; /* of Mark, in the same order */
    Result result;
    GStringChunk *strings;
} Replay;

Replay *replay_new(void);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* These copy the strings. Notes and marks must come in order of tick. */
void replay_set_bot(Replay *replay, int side, Contestant bot);
void replay_set_tag(Replay *replay, int side, const char *tag);
void replay_set_python(Replay *replay, const char *version);
void replay_add_note(Replay *replay, const Note *note);
void replay_add_mark(Replay *replay, const Mark *mark);

/* Removes all that one bot wrote in its own words: prints, marks, tracebacks and messages. */
void replay_drop_logs(Replay *replay, int side);

/* Removes only its prints and marks. Gives whether it had any. */
bool replay_drop_prints(Replay *replay, int side);

/* Removes only its tracebacks, which quote its code. */
void replay_drop_tracebacks(Replay *replay, int side);

int replay_length(const Replay *replay);
const Tick *replay_tick(const Replay *replay, int tick);
const Note *replay_note(const Replay *replay, guint index);
const Mark *replay_mark(const Replay *replay, guint index);

/* The world before a tick, and its fighters. `tick` may be the length, for how the match ended. */
const World *replay_world(const Replay *replay, int tick);
const Fighter *replay_before(const Replay *replay, int tick);

GString *replay_to_json(const Replay *replay);
GBytes *replay_to_gzip(const Replay *replay);

/* Reads a stranger's replay: gzipped or not, in any layout, with or without a byte-order mark. */
Replay *replay_parse(GBytes *bytes, GError **error);
Replay *replay_read_file(const char *path, GError **error);

/* True if this is a gzip file that is as it was written. */
bool replay_checksum_holds(GBytes *bytes);
