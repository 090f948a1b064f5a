/* An event among a study's samples is held to the study's conditions. */
#pragma once

#include "cli/invocation.h"
#include "events/event.h"

/* Where no flag chose them, it gives the event the samples' rules, and seeds that they were not
 * selected on. Where a flag chose others, it fails unless --force was given. */
bool hold_to_studies(Event *event, const Roster *roster, const Invocation *invocation,
                     GPtrArray *notices, GError **error);
