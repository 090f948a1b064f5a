/* From a repository to a bot on the ladder. */
#pragma once

#include "fetch/fetch.h"
#include "ladder/admit.h"

typedef struct {
    FetchRequest request;
    Submitter submitter;
    int most_bots_of_owner;                                 /* from the web */
    void (*fetched)(void *context, const Fetched *fetched); /* optional: told before the trial */
    void *context;
    const char *consent_host; /* which bot.yaml must list; or NULL */
    const char *sender;       /* as in a BotOrigin */
} Submission;

/* Fails for an address that names a commit: the ladder follows branches. */
bool submit_check_repo_url(const RepoUrl *repo, GError **error);

/* Fetches, tries and registers a bot. A failure leaves the ledger as it was. */
bool submit_bot(Ledger *ledger, Lanes *lanes, const Submission *submission,
                Registration *registration, GError **error);

/* The same, for what is already fetched: a bot, a withdrawal, or a commit that is known. */
bool submit_fetched(Ledger *ledger, Lanes *lanes, const Submission *submission,
                    const Fetched *fetched, Registration *registration, GError **error);
