/* Two workers, one for each bot, for the length of one match. */
#pragma once

#include "engine/mark.h"
#include "engine/match.h"
#include "engine/note.h"
#include "sandbox/program.h"
#include "sandbox/sandbox.h"

#include <stdint.h>

/* How closely a worker watches its bot for mistakes that are no faults. */
typedef enum { CHECKS_NONE, CHECKS_FIELDS, CHECKS_PORTABLE } Checks;

typedef struct {
    const Rules *rules;
    Program *programs[SIDES];
    uint64_t random_seeds[SIDES];
    Checks checks;
    /* Notes come in order of tick, and last only for the call. */
    void (*take_note)(void *context, const Note *note);
    void *context;
    void (*take_mark)(void *context, const Mark *mark); /* or NULL */
} WorkersPlan;

typedef struct {
    int64_t cpu_us;          /* loading included */
    int64_t own_us;          /* the same, with the time that it slept */
    int64_t slowest_call_us; /* of the bot's own time */
    int64_t peak_memory_kib;
    int late_faults; /* stuck ones too, and loading too */
} Usage;

typedef struct Workers Workers;

/* Starts both workers and loads both bots. `unloaded` tells which failed to; each has left a note.
 */
Workers *workers_start(Sandbox *sandbox, const WorkersPlan *plan, bool unloaded[SIDES],
                       GError **error);

/* Asks both bots at once. After a CONDUCT_FATAL, they can only be finished. */
bool workers_decide(Workers *workers, const State states[SIDES], Decision decisions[SIDES],
                    GError **error);

/* The workers' version of Python, such as "3.11.2", interned. */
const char *workers_python(const Workers *workers);

/* What a bot has used so far, but for its memory. */
Usage workers_usage(const Workers *workers, int side);

/* False if a bot has gone on computing since its last answer. */
bool workers_are_idle(const Workers *workers);

/* Ends the workers. The match stands only if this succeeds. */
bool workers_finish(Workers *workers, Usage usage[SIDES], GError **error);

void workers_free(Workers *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workers, workers_free)
