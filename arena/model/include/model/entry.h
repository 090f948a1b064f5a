/* One line of an event's roster: who entered, with which code, and what came of it. */
#pragma once

#include "model/identity.h"

typedef enum { ENTRY_ENTERED, ENTRY_PLAYED, ENTRY_FAILED, ENTRY_STATUSES } EntryStatus;
extern const char *const ENTRY_STATUS_NAMES[ENTRY_STATUSES];

enum { NOBODY = -1 };

typedef struct {
    Identity who;                 /* named for the entrant. It has no hash if no code came */
    char *bot_name;               /* what the bot calls itself; or NULL */
    char *url, *commit, *problem; /* or NULL; the URL may be a path */
    EntryStatus status;
    int place; /* 0 if it has none */
    /* These are set by event_index, and may be NOBODY. */
    int standing; /* its code's index in the standings */
    int twin;     /* the first other entry with its code */
} Entry;

/* An array that frees its entries. */
GPtrArray *entries_new(void);
Entry *entries_add(GPtrArray *entries);

static inline Entry *entry_at(const GPtrArray *entries, int index) {
    return entries->pdata[index];
}

/* It keeps the problem's first line. */
void entry_fail(Entry *entry, const char *problem);
