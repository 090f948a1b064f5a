/* One line of an event's roster (its list of participants), with the code and the result. */
#pragma once

#include "model/identity.h"

typedef enum { ENTRY_ENTERED, ENTRY_PLAYED, ENTRY_FAILED, ENTRY_STATUSES } EntryStatus;
extern const char *const ENTRY_STATUS_NAMES[ENTRY_STATUSES];

enum { NOBODY = -1 };

typedef struct {
    /* `who.name` is the participant's name. `who.source_hash` is NULL if no code was received. */
    Identity who;
    char *bot_name;               /* The bot's own name. May be NULL. */
    char *url, *commit, *problem; /* Each may be NULL. `url` may be a local path. */
    EntryStatus status;
    int place; /* 0 if the entry has no place. */
    /* event_index sets the next two fields. Each may be NOBODY. */
    int standing; /* The index of this entry's code in the event's standings. */
    int twin;     /* The index of the first other entry with the same code. */
} Entry;

/* Returns an empty array that frees the entries that are added to it. */
GPtrArray *entries_new(void);
Entry *entries_add(GPtrArray *entries);

static inline Entry *entry_at(const GPtrArray *entries, int index) {
    return entries->pdata[index];
}

/* Marks the entry as failed, and stores the first line of `problem`. */
void entry_fail(Entry *entry, const char *problem);
