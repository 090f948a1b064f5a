/* A Replay is the whole record of one match: its rules, its bots, every tick and the result. The
 * replay/ folder writes, reads and verifies replay files, and shows a replay as text, a web page, a
 * picture or a terminal animation. docs/formats.md describes the file format. */
#pragma once

#include "core/list.h"
#include "core/text.h"
#include "engine/mark.h"
#include "engine/match.h"
#include "engine/note.h"

#include <stdint.h>

#define REPLAY_FORMAT 1

enum { NAME_MOST_CHARACTERS = 64 };

/* Each string is one printable line. `llm` is empty if the bot does not name its model. */
typedef struct {
    const char *name, *llm, *source_hash;
} Contestant;

/* The seeds of the two bots' `random` modules, if they were chosen in secret. Otherwise those seeds
 * are derived from the match's seed. */
typedef struct {
    bool are_secret; /* if false, the seeds below are unused */
    int64_t of[SIDES];
} RandomSeeds;

static inline bool random_seeds_equal(const RandomSeeds *a, const RandomSeeds *b) {
    return a->are_secret == b->are_secret && a->of[0] == b->of[0] && a->of[1] == b->of[1];
}

typedef struct {
    /* The Python version that ran the bots. NULL if the file omits it. */
    const char *python;
    Rules rules;
    int64_t seed;
    RandomSeeds random_seeds;
    Contestant bots[SIDES];
    /* Labels that tell apart bots with the same name. Each may be NULL. They are not saved in the
     * replay file. */
    const char *tags[SIDES];
    World start;
    Tick *ticks;
    Note *notes; /* an array, sorted by tick and then by side */
    Mark *marks; /* an array, sorted like `notes` */
    Result result;
    char **strings; /* an array of the strings that the replay owns */
} Replay;

Replay *replay_new(void);
void replay_free(Replay *replay);
/* Returns an empty replay for a match that is about to be played, with its starting world set from
 * the seed. */
Replay *replay_begin(const Rules *rules, int64_t seed);

/* These functions copy the strings. Add notes and marks in order of tick. */
void replay_set_bot(Replay *replay, int side, Contestant bot);
void replay_set_tag(Replay *replay, int side, const char *tag);
void replay_set_python(Replay *replay, const char *version);
void replay_add_note(Replay *replay, const Note *note);
void replay_add_mark(Replay *replay, const Mark *mark);

/* Removes all text that this side's bot could have written: prints, warnings, marks, tracebacks and
 * error messages. The bot's faults stay in the replay. */
void replay_drop_logs(Replay *replay, int side);

/* Removes this side's prints and marks, and nothing else. Returns true if there were any. */
bool replay_drop_prints(Replay *replay, int side);

/* Removes this side's tracebacks, which quote the bot's source code, and nothing else. */
void replay_drop_tracebacks(Replay *replay, int side);

int replay_length(const Replay *replay);
const Tick *replay_tick(const Replay *replay, int tick);

/* These return the world, or just its fighters, as they were before a tick. Pass the replay's
 * length as `tick` to get the state at the end of the match. */
const World *replay_world(const Replay *replay, int tick);
const Fighter *replay_before(const Replay *replay, int tick);

void replay_write(FILE *out, const Replay *replay);
/* Returns the rules as JSON, with every key that their engine revision has. The order and
 * formatting are fixed, so equal rules produce equal text. */
char *rules_to_text(const Rules *rules);
