/* From a repository to a place on the ladder. */
#pragma once

#include "fetch/fetch.h"
#include "ledger/bots.h"
#include "play/lanes.h"

typedef enum { SUBMITTER_OPERATOR, SUBMITTER_REFRESH, SUBMITTER_WEB } Submitter;

typedef struct {
    FetchRequest request;
    Submitter submitter;
    int most_bots_of_owner; /* from the web */
    /* Optional: told "checking" once the fetch is done. */
    void (*tell)(void *context, const char *stage);
    void *context;
} Submission;

/* Fails for an address that names a commit: the ladder follows branches. */
bool submit_check_address(const Address *address, GError **error);

/* Fetches, checks and registers a bot. A failure leaves the ledger as it was. Gives the bot as
 * commands print it, with a `status` of new, updated or unchanged. */
json_t *submit_bot(Ledger *ledger, Lanes *lanes, const Submission *submission, GError **error);

/* The same, for a bot that is already in hand. */
json_t *submit_fetched(Ledger *ledger, Lanes *lanes, const Submission *submission,
                       const Fetched *fetched, GError **error);

/* Both are optional. */
typedef struct {
    const SlowListener *listener;
    /* Told once the bot has its rank, which may be before a slow opponent's match has ended. */
    void (*placed)(void *context);
    void *context;
    GPtrArray *notices;
} Placing;

/* Plays a few ladder matches for a submitted bot, and adds to it `played`, its `standing`, the
 * number of `competitors`, and its `best` matches. It does not wait for opponents that are slower
 * than the bot, unless most are and by little: the next tournament plays those. */
bool submit_place(Ledger *ledger, Lanes *lanes, json_t *bot, const Placing *placing,
                  GError **error);
