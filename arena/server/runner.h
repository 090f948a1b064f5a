/* Does one step of one job: a challenge, a try, a submission's fetch and trial, or its placing. */
#pragma once

#include "play/lanes.h"
#include "server.h"

/* Each has a ledger and warm sandboxes of its own, which serve one job after another. */
typedef struct {
    const Server *server;
    Ledger *ledger;
    Lanes *lanes;
    Job *job; /* the one in hand */
    int tier; /* atomic: the job's tier, which rises if one of its matches turns out slow */
    void (*slowed)(void *context); /* told of that */
    void *context;
    Sandbox *sandbox;   /* for checking tries; started when first needed */
    int fetching_since; /* atomic, in monotonic seconds; 0 if it is not fetching */
} Runner;

/* True while its fetch is taking longer than one should. Any thread may ask. */
bool runner_is_kept_waiting(Runner *runner);

void runner_run(Runner *runner);
