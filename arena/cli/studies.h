/* Makes an event between a study's samples respect the conditions under which they were made. */
#pragma once

#include "cli/invocation.h"
#include "events/event.h"

/* By default, sets the event's rules to the samples' rules, and its seeds to seeds that the samples
 * were not selected on. Fails if --rules or --seed conflicts with that, unless --force was
 * given. */
bool hold_to_studies(Event *event, const Roster *roster, const Invocation *invocation,
                     GPtrArray *notices, GError **error);
