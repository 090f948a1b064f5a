/* Takes bots off the ladder and hides entrants, puts them back, or erases them. */
#pragma once

#include "ledger/erase.h"
#include "model/event.h"

typedef struct {
    GPtrArray *bots;    /* an array of SubmittedBot */
    const char *owner;  /* or NULL */
    const Event *event; /* or NULL */
    GArray *entries; /* the int numbers of entries in `event`, from 1; empty for the whole event */
    bool erases;
} Retirement;

/* Adds the event's entrant whose label, name or URL is `word`. If the entrant is a submitted bot,
 * it is also added to `retirement->bots`. */
bool retirement_add_entrant(Retirement *retirement, Ledger *ledger, const char *word,
                            GError **error);

/* Works out which bots and entries the retirement affects, without changing any stored data. Call
 * this only once for an open Ledger. */
Chosen retirement_choose(const Retirement *retirement, Ledger *ledger);

/* Hides or shows the entrants that were chosen, or the whole event. */
bool retire_entrants(const Retirement *retirement, Ledger *ledger, bool retired, GError **error);

/* Retires everything that retirement_choose chose, and waits for any server jobs that may still be
 * playing those bots. */
bool retire_before_erasing(const Retirement *retirement, Ledger *ledger, GError **error);

/* Retires or restores `bots`, an array of SubmittedBot. If `owner` is given, that owner is also
 * barred or readmitted, and the owner's bots are appended to `bots`. Returns the number of the
 * owner's bots, or -1 on failure. */
int retire_bots(Ledger *ledger, GPtrArray *bots, const char *owner, bool retired, GError **error);

/* For an owner name that has no bots, returns " Did you mean 'x'?" with a similar name, or an empty
 * string. */
char *retire_suggest_owner(Ledger *ledger, const char *owner);
