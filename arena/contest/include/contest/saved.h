/* What can be worked out about an event after it was saved. */
#pragma once

#include "ledger/ledger.h"
#include "model/event.h"

/* Of Standing: see contest/models.h. */
GArray *saved_event_models(Ledger *ledger, const Event *event);
