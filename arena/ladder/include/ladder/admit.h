/* Admits a bot to the ladder, whether it was fetched, pasted or built in. */
#pragma once

#include "ledger/bots.h"
#include "play/lanes.h"

#define SAYS_CANCELLED "since this was sent, the bot has been withdrawn, erased or given a new key"

typedef enum { SUBMITTER_OPERATOR, SUBMITTER_REFRESH, SUBMITTER_WEB, SUBMITTER_ROSTER } Submitter;

typedef struct {
    BotOrigin origin;
    const Bot *bot; /* NULL for a withdrawal, or if the commit is already known */
    Submitter submitter;
    /* The limit on one owner's bots, which applies to web submissions. All pasted bots count as
     * having the same owner. */
    int most_bots_of_owner;
    bool withdrawn, on_default_branch;
    bool adopted;          /* the operator has fetched it with a token */
    char **branches;       /* all of the repository's branches; NULL or empty if unknown */
    const char *key_hash;  /* for a new pasted bot */
    const char *paste_job; /* the id of the cancellable job that holds the paste; may be NULL */
} Candidate;

typedef struct {
    SubmittedBot *bot;
    CodeChange change;
    bool restored; /* the bot was retired until this submission */
    char *warning; /* a warning about the bot's trial or its bot.yaml; may be NULL */
    /* the bot was already registered, and its bot.yaml now describes it differently */
    bool manifest_changed;
} Registration;

void registration_clear(Registration *registration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Registration, registration_clear)

/* Plays the candidate's trial match and registers the bot. A failure leaves the ledger
 * unchanged. */
bool admit_bot(Ledger *ledger, Lanes *lanes, const Candidate *candidate, Registration *registration,
               GError **error);
