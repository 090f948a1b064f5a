/* From a repository to a bot on the ladder. */
#pragma once

#include "fetch/fetch.h"
#include "ledger/ledger.h"
#include "model/submitted_bot.h"
#include "play/lanes.h"

typedef enum { SUBMITTER_OPERATOR, SUBMITTER_REFRESH, SUBMITTER_WEB } Submitter;

typedef struct {
    FetchRequest request;
    Submitter submitter;
    int most_bots_of_owner;                                 /* from the web */
    void (*fetched)(void *context, const Fetched *fetched); /* optional: told before the trial */
    void *context;
} Submission;

typedef struct {
    SubmittedBot *bot;
    CodeChange change;
    bool restored;         /* it was retired */
    char *warning;         /* about its trial or its bot.yaml; or NULL */
    bool manifest_changed; /* the bot was known, and bot.yaml now says something else of it */
} Registration;

void registration_clear(Registration *registration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Registration, registration_clear)

/* Fails for an address that names a commit: the ladder follows branches. */
bool submit_check_address(const Address *address, GError **error);

/* Fetches, tries and registers a bot. A failure leaves the ledger as it was. */
bool submit_bot(Ledger *ledger, Lanes *lanes, const Submission *submission,
                Registration *registration, GError **error);

/* The same, for what is already fetched: a bot, a withdrawal, or a commit that is known. */
bool submit_fetched(Ledger *ledger, Lanes *lanes, const Submission *submission,
                    const Fetched *fetched, Registration *registration, GError **error);
