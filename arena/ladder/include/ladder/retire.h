/* Takes bots off the ladder, or puts them back. */
#pragma once

#include "ledger/ledger.h"

/* `bots` holds SubmittedBot. With an owner, that owner is barred or admitted too, and their bots
 * are added to it. Gives how many those are, or -1. */
int retire_bots(Ledger *ledger, GPtrArray *bots, const char *owner, bool retired, GError **error);

/* " Did you mean 'x'?" for an owner who has no bots, or an empty string. */
char *retire_suggest_owner(Ledger *ledger, const char *owner);
