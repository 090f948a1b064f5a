/* Runs one step of one job. A challenge or a try is a single step. A submission has two: its fetch
 * and trial, and then its placement on the ladder. */
#pragma once

#include "play/lanes.h"
#include "server.h"

/* Each Runner has its own ledger connection and warm sandboxes, and reuses them across jobs. */
typedef struct {
    const Server *server;
    Ledger *ledger;
    Lanes *lanes;
    Job *job; /* the current job */
    int tier; /* atomic: the job's tier, which rises if one of its matches turns out slow */
    void (*slowed)(void *context); /* called when a match turns out slow */
    void *context;
    Sandbox *sandbox;   /* for checking tries; started when first needed */
    int fetching_since; /* atomic, in monotonic seconds; 0 when no fetch is running */
} Runner;

/* Returns true while the job's fetch is taking longer than usual. Thread-safe. */
bool runner_is_kept_waiting(Runner *runner);

void runner_run(Runner *runner);
