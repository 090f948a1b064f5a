/* Saved events in the ledger. */
#pragma once

#include "ledger/seasons.h"
#include "model/event.h"

/* Returns the event with this id, or the newest event with this name. Returns NULL if there is
 * none. */
Event *ledger_find_event(Ledger *ledger, gint64 id, const char *name);

/* Returns an array of Event, newest first. */
GPtrArray *ledger_list_events(Ledger *ledger);

/* Like ledger_list_events, but leaves out the events that the operator has retired. */
GPtrArray *ledger_list_public_events(Ledger *ledger);

/* Returns the newest few public leagues that can be used to compare language models. Such a league
 * has at least two models, and several bots from at least one of them. */
GPtrArray *ledger_list_events_of_models(Ledger *ledger);
bool ledger_event_is_retired(Ledger *ledger, gint64 id);

/* Retires or restores every event that has the same name as this event. Call this inside a
 * transaction. */
void ledger_retire_event(Ledger *ledger, gint64 id, bool retired);

/* Returns the events that include this match, as an array of Event with only the id and name filled
 * in. Of several events with the same name, only the newest is listed. */
GPtrArray *ledger_events_of_match(Ledger *ledger, gint64 number);

typedef struct {
    gint64 event;
    char *event_name;
    int number; /* from 1 */
} LaterEntry;

/* Finds the participant who has entry `number` in this event, and returns their entries in later
 * events. The result is an array of LaterEntry, oldest first. */
GPtrArray *ledger_later_entries(Ledger *ledger, gint64 event, int number);

/* The few fields of a match that an event's tables need. */
typedef struct {
    gint64 number;
    char *id;
    gint64 sources[SIDES], seed;
    Result result;
} EventMatch;

/* Returns an event's matches as an array of EventMatch, ordered by seed. If `source` is not 0,
 * returns only the matches of that source. */
GPtrArray *ledger_event_matches(Ledger *ledger, gint64 event, gint64 source);

/* Call these two inside a transaction. ledger_add_event returns the event's id. If the newest event
 * with that name is identical, it adds nothing and returns that event's id. */
gint64 ledger_add_event(Ledger *ledger, const Event *event);
void ledger_add_event_matches(Ledger *ledger, gint64 event, const MatchSearch *search);
