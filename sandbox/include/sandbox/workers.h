/* Two workers, one for each bot, for the length of one match. */
#pragma once

#include "engine/mark.h"
#include "engine/match.h"
#include "engine/note.h"
#include "sandbox/program.h"
#include "sandbox/sandbox.h"

#include <stdint.h>

/* Which optional checks a worker runs on its bot. They produce warnings, never faults. */
typedef enum { CHECKS_NONE, CHECKS_FIELDS, CHECKS_PORTABLE } Checks;

typedef struct {
    const Rules *rules;
    Program *programs[SIDES];
    uint64_t random_seeds[SIDES];
    Checks checks;
    /* Receives the notes in tick order. A note is valid only during the call. */
    void (*take_note)(void *context, const Note *note);
    void *context;
    void (*take_mark)(void *context, const Mark *mark); /* May be NULL. */
} WorkersPlan;

typedef struct {
    int64_t cpu_us;          /* CPU time, including the time to load the bot. */
    int64_t own_us;          /* CPU time plus the time spent asleep or blocked. */
    int64_t slowest_call_us; /* The slowest call of decide, measured like own_us. */
    int64_t peak_memory_kib;
    int late_faults; /* How often decide or loading ran late, including calls that got stuck. */
} Usage;

typedef struct Workers Workers;

/* Starts both workers and loads both bots. `unloaded` is set for each bot that failed to load, and
 * a note gives the reason. */
Workers *workers_start(Sandbox *sandbox, const WorkersPlan *plan, bool unloaded[SIDES],
                       GError **error);

/* Asks both bots for a decision at the same time. After a CONDUCT_FATAL, do not ask again: call
 * workers_finish. */
bool workers_decide(Workers *workers, const State states[SIDES], Decision decisions[SIDES],
                    GError **error);

/* Returns the workers' Python version, such as "3.11.2", as an interned string. */
const char *workers_python(const Workers *workers);

/* Returns what a bot has used so far. Its peak memory is not known until its worker has ended. */
Usage workers_usage(const Workers *workers, int side);

/* Returns false if either bot has kept computing since its last answer. */
bool workers_are_idle(const Workers *workers);

/* Ends the workers. The match's result is valid only if this succeeds. */
bool workers_finish(Workers *workers, Usage usage[SIDES], GError **error);

void workers_free(Workers *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workers, workers_free)
