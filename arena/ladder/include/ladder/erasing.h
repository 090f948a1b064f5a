/* Erases people's data from the whole home folder: the ledger, the replays and the saved tries. */
#pragma once

#include "ladder/retire.h"

/* Erases the chosen bots and entries, and sets `tries` to the number of tries erased. The call can
 * be repeated after any failure. Call it only after any tournament that includes those bots has
 * ended, or that tournament would go on recording their names. */
bool erase_chosen(Ledger *ledger, const Retirement *retirement, const Chosen *chosen, int *tries,
                  GPtrArray *problems, GError **error);

/* Erases the bots whose authors have asked for erasure. If a tournament is running, the bots are
 * left for a later call. */
bool erase_as_asked(const char *home, GPtrArray *problems, GError **error);
