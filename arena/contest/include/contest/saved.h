/* Results that are computed from a saved event. */
#pragma once

#include "ledger/ledger.h"
#include "model/event.h"

/* Returns the standings of the event's models, as an array of Standing. See contest/models.h. */
GArray *saved_event_models(Ledger *ledger, const Event *event);
