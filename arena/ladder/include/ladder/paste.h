/* Enters pasted code on the ladder as a bot. */
#pragma once

#include "ladder/admit.h"
#include "model/job.h"
#include "model/paste.h"

/* Plays a trial of the job's pasted code and registers it, either as a new bot or as a new version
 * of the job's bot. */
bool paste_enter(Ledger *ledger, Lanes *lanes, const Job *job, int most_pasted,
                 Registration *registration, GError **error);

/* Revokes a pasted bot's key, and returns its new key. */
char *paste_renew_key(Ledger *ledger, const SubmittedBot *bot, GError **error);
