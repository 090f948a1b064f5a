/* Plays a try (see coach/try.h) on the server's lanes, and stores its progress in the try's job. */
#pragma once

#include "ledger/ledger.h"
#include "model/job.h"
#include "play/lanes.h"

typedef struct {
    Ledger *ledger;
    Sandbox *sandbox; /* used to check the bot before it plays */
    Lanes *lanes;
    const SlowListener *listener;
} TryHost;

/* On success the job is marked as done. A mistake in the pasted answer is reported as a finding,
 * and does not make this function fail. */
bool play_try(const TryHost *host, const Job *job, GError **error);
