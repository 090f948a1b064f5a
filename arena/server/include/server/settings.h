/* What the operator chose for the server. */
#pragma once

#include "fetch/fetch.h"
#include "model/job.h"
#include "replay/brand.h"

typedef struct {
    const char *home, *listen, *sandbox;
    Access access;
    const char *base_url; /* if NULL, it is derived from each request's Host header */
    const char *const *allowed_hosts;
    bool takes_repositories, takes_pastes, behind_proxy;
    const char *entry_code; /* the code needed to enter a new bot; may be NULL */
    int most_pasted;
    int lanes, bots_of_owner, jobs_an_hour, longest_queue;
    TryMode try_mode;
    int tries_an_hour;
    TryLimits try_limits;
    const Brand *brand;
    const char *consent_host; /* the host that a submitted bot.yaml must list; may be NULL */
} ServerSettings;
