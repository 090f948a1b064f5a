/* The whole record of one match, and its file. docs/formats.md describes the format. */
#pragma once

#include "core/list.h"
#include "core/text.h"
#include "engine/mark.h"
#include "engine/match.h"
#include "engine/note.h"

#include <stdint.h>

#define REPLAY_FORMAT 1

enum { NAME_MOST_CHARACTERS = 64 };

/* One printable line each. `llm` is empty if the bot does not say. */
typedef struct {
    const char *name, *llm, *source_hash;
} Contestant;

/* The seeds of the two bots' `random`, when they do not follow from the match's seed. */
typedef struct {
    bool are_secret; /* if false, the seeds below are unused */
    int64_t of[SIDES];
} RandomSeeds;

static inline bool random_seeds_equal(const RandomSeeds *a, const RandomSeeds *b) {
    return a->are_secret == b->are_secret && a->of[0] == b->of[0] && a->of[1] == b->of[1];
}

typedef struct {
    const char *python; /* the version that ran the bots, or NULL if the file does not say */
    Rules rules;
    int64_t seed;
    RandomSeeds random_seeds;
    Contestant bots[SIDES];
    const char *tags[SIDES]; /* what tells each from its namesakes, or NULL; no file has them */
    World start;
    Tick *ticks;
    Note *notes; /* by tick and then by side */
    Mark *marks; /* in the same order */
    Result result;
    char **strings; /* that it owns */
} Replay;

Replay *replay_new(void);
void replay_free(Replay *replay);
/* For a match that is about to be played. */
Replay *replay_begin(const Rules *rules, int64_t seed);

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

/* The world before a tick, and its fighters. `tick` may be the length, for how the match ended. */
const World *replay_world(const Replay *replay, int tick);
const Fighter *replay_before(const Replay *replay, int tick);

void replay_write(FILE *out, const Replay *replay);
/* Every key of their revision, always in one order and spelling, so that equal rules give equal
 * text. */
char *rules_to_text(const Rules *rules);
