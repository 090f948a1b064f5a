/* Does one step of one job: a challenge, a submission's fetch and trial, or its placing. */
#pragma once

#include "play/lanes.h"
#include "web/server/server.h"

#define JOB_SUBMIT "submit"
#define JOB_CHALLENGE "challenge"

/* Each has a ledger and warm sandboxes of its own, which serve one job after another. */
typedef struct {
    const Server *server;
    Ledger *ledger;
    Lanes *lanes;
    json_t *job; /* the row of the one in hand */
    int speed;   /* atomic: the job's class, which rises if one of its matches turns out slow */
    void (*slowed)(void *context); /* told of that */
    void *context;
} Runner;

void runner_run(Runner *runner);
