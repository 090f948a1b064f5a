/* From pasted code to a bot on the ladder. */
#pragma once

#include "ladder/admit.h"
#include "model/paste.h"

/* Tries and registers it, as a new bot or as a version of the one with that repository. */
bool paste_enter(Ledger *ledger, Lanes *lanes, const char *repository, const Paste *paste,
                 int most_pasted, Registration *registration, GError **error);

/* Ends a pasted bot's key, and gives its new one. */
char *paste_renew_key(Ledger *ledger, const SubmittedBot *bot, GError **error);
