/* Takes bots off the ladder and hides entrants, puts them back, or erases them. */
#pragma once

#include "ledger/erase.h"
#include "model/event.h"

typedef struct {
    GPtrArray *bots;    /* of SubmittedBot */
    const char *owner;  /* or NULL */
    const Event *event; /* or NULL */
    GArray *entries;    /* of int: their numbers in it. With none, the whole event is meant */
    bool erases;
} Retirement;

/* Adds the entrant that has this label, name or URL. A submitted bot is added to the bots. */
bool retirement_add_entrant(Retirement *retirement, Ledger *ledger, const char *word,
                            GError **error);

/* Whom it comes to. It changes nothing, and is called once for a ledger. */
Chosen retirement_choose(const Retirement *retirement, Ledger *ledger);

/* Hides or shows the entrants that were chosen, or the whole event. */
bool retire_entrants(const Retirement *retirement, Ledger *ledger, bool retired, GError **error);

/* Retires all that were chosen, and waits for the server's jobs that may be playing them. */
bool retire_before_erasing(const Retirement *retirement, Ledger *ledger, GError **error);

/* `bots` holds SubmittedBot. With an owner, that owner is barred or admitted too, and their bots
 * are added to it. Gives how many those are, or -1. */
int retire_bots(Ledger *ledger, GPtrArray *bots, const char *owner, bool retired, GError **error);

/* " Did you mean 'x'?" for an owner who has no bots, or an empty string. */
char *retire_suggest_owner(Ledger *ledger, const char *owner);
