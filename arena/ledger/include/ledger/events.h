/* Saved events in the ledger. */
#pragma once

#include "ledger/ledger.h"
#include "model/event.h"

/* By id, or the newest of that name. NULL if there is none. */
Event *ledger_find_event(Ledger *ledger, gint64 id, const char *name);

/* Of Event, newest first. */
GPtrArray *ledger_list_events(Ledger *ledger);

/* Belongs inside a transaction. Does nothing if the same event is already saved. */
void ledger_add_event(Ledger *ledger, const Event *event);
