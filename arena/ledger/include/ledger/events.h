/* Saved events in the ledger. */
#pragma once

#include "ledger/seasons.h"
#include "model/event.h"

/* By id, or the newest of that name. NULL if there is none. */
Event *ledger_find_event(Ledger *ledger, gint64 id, const char *name);

/* Of Event, newest first. */
GPtrArray *ledger_list_events(Ledger *ledger);

/* The same, without those that the operator has retired. */
GPtrArray *ledger_list_public_events(Ledger *ledger);
bool ledger_event_is_retired(Ledger *ledger, gint64 id);

/* Every event of this one's name. It is a write. */
void ledger_retire_event(Ledger *ledger, gint64 id, bool retired);

/* Of Event, with only its id and name: the newest of each name that counted the match. */
GPtrArray *ledger_events_of_match(Ledger *ledger, gint64 number);

typedef struct {
    gint64 event;
    char *event_name;
    int number; /* from 1 */
} LaterEntry;

/* Of LaterEntry, oldest first: where the entry of that number went on to. */
GPtrArray *ledger_later_entries(Ledger *ledger, gint64 event, int number);

/* The little of a match that an event's tables need. */
typedef struct {
    gint64 number;
    char *id;
    gint64 sources[SIDES], seed;
    Result result;
} EventMatch;

/* Of EventMatch, by seed: all of an event's, or with a `source` other than 0, only that one's. */
GPtrArray *ledger_event_matches(Ledger *ledger, gint64 event, gint64 source);

/* These belong inside a transaction. The first gives its id, and adds nothing if the newest event
 * of that name is the same. */
gint64 ledger_add_event(Ledger *ledger, const Event *event);
void ledger_add_event_matches(Ledger *ledger, gint64 event, const MatchSearch *search);
