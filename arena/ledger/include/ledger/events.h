/* Saved events in the ledger. */
#pragma once

#include "ledger/seasons.h"
#include "model/event.h"

/* By id, or the newest of that name. NULL if there is none. */
Event *ledger_find_event(Ledger *ledger, gint64 id, const char *name);

/* Of Event, newest first. */
GPtrArray *ledger_list_events(Ledger *ledger);

/* These belong inside a transaction. The first gives its id, or 0 if the same event is there. */
gint64 ledger_add_event(Ledger *ledger, const Event *event);
void ledger_add_event_matches(Ledger *ledger, gint64 event, const MatchSearch *search);
