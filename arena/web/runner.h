/* Does one step of one job: a challenge, a try, a submission's fetch and trial, or its placing. */
#pragma once

#include "play/lanes.h"
#include "server.h"

/* Each has a ledger and warm sandboxes of its own, which serve one job after another. */
typedef struct {
    const Server *server;
    Ledger *ledger;
    Lanes *lanes;
    Job *job;  /* the one in hand */
    int speed; /* atomic: the job's class, which rises if one of its matches turns out slow */
    void (*slowed)(void *context); /* told of that */
    void *context;
    Sandbox *sandbox; /* for checking tries; started when first needed */
} Runner;

void runner_run(Runner *runner);
