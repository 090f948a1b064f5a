/* Fetches a bot from its repository, and enters it on the ladder. */
#pragma once

#include "fetch/fetch.h"
#include "ladder/admit.h"

typedef struct {
    FetchRequest request;
    Submitter submitter;
    int most_bots_of_owner; /* applies to submissions from the web */
    void (*fetched)(void *context, const Fetched *fetched); /* optional: called before the trial */
    void *context;
    const char *consent_host; /* the host name that bot.yaml must list in `arenas`; may be NULL */
    const char *sender;       /* a keyed hash of the sender's network address; may be NULL */
} Submission;

/* Fails for a URL that names a commit, because the ladder follows branches. */
bool submit_check_repo_url(const RepoUrl *repo, GError **error);

/* Fails if the URL turned out to name a commit or a tag. */
bool submit_check_fetched(const RepoUrl *repo, const Fetched *fetched, GError **error);

/* Fetches a bot, plays its trial and registers it. A failure leaves the ledger unchanged. */
bool submit_bot(Ledger *ledger, Lanes *lanes, const Submission *submission,
                Registration *registration, GError **error);

/* Like submit_bot, but the fetch is already done. `fetched->bot` is NULL if the commit is
 * already known, or if its bot.yaml takes the bot off the ladder. */
bool submit_fetched(Ledger *ledger, Lanes *lanes, const Submission *submission,
                    const Fetched *fetched, Registration *registration, GError **error);
