/* Plays the try of coach/try.h on the server's lanes, and stores its progress in its job. */
#pragma once

#include "ledger/ledger.h"
#include "model/job.h"
#include "play/lanes.h"

typedef struct {
    Ledger *ledger;
    Sandbox *sandbox; /* for the check */
    Lanes *lanes;
    const SlowListener *listener;
} TryHost;

/* On success the job is done. A mistake in the answer is a finding, and not a failure. */
bool play_try(const TryHost *host, const Job *job, GError **error);
