/* From pasted code to a bot on the ladder. */
#pragma once

#include "ladder/admit.h"
#include "model/job.h"
#include "model/paste.h"

/* Tries and registers the job's paste, as a new bot or as a new version of the job's bot. */
bool paste_enter(Ledger *ledger, Lanes *lanes, const Job *job, int most_pasted,
                 Registration *registration, GError **error);

/* Ends a pasted bot's key, and gives its new one. */
char *paste_renew_key(Ledger *ledger, const SubmittedBot *bot, GError **error);
