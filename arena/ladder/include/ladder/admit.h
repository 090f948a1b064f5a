/* Lets a bot onto the ladder, however it was obtained. */
#pragma once

#include "ledger/bots.h"
#include "play/lanes.h"

#define SAYS_CANCELLED "since this was sent, the bot has been withdrawn, erased or given a new key"

typedef enum { SUBMITTER_OPERATOR, SUBMITTER_REFRESH, SUBMITTER_WEB, SUBMITTER_ROSTER } Submitter;

typedef struct {
    BotOrigin origin;
    const Bot *bot; /* NULL for a withdrawal, and for a commit that is known */
    Submitter submitter;
    int most_bots_of_owner; /* from the web. All pasted bots count as one owner's */
    bool withdrawn, on_default_branch;
    bool adopted;         /* the operator has fetched it with a token */
    char **branches;      /* all that its repository has; or NULL, or empty, if that is not known */
    const char *key_hash; /* for a new pasted bot */
    const char *paste_job; /* the job that holds its paste, which can be cancelled; or NULL */
} Candidate;

typedef struct {
    SubmittedBot *bot;
    CodeChange change;
    bool restored;         /* it was retired */
    char *warning;         /* about its trial or its bot.yaml; or NULL */
    bool manifest_changed; /* the bot was known, and bot.yaml now says something else of it */
} Registration;

void registration_clear(Registration *registration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Registration, registration_clear)

/* Plays its trial and registers it. A failure leaves the ledger as it was. */
bool admit_bot(Ledger *ledger, Lanes *lanes, const Candidate *candidate, Registration *registration,
               GError **error);
