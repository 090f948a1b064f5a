/* Makes an event between a study's samples respect the conditions under which they were made. */
#pragma once

#include "cli/invocation.h"
#include "events/event.h"

/* Gives the event the rules that the samples were made for, and seeds on which they did not
 * practise. Fails if --rules or --seed asks for something else, unless --force was given. */
bool hold_to_studies(Event *event, const Roster *roster, const Invocation *invocation,
                     GPtrArray *notices, GError **error);
