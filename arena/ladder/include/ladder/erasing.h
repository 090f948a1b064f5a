/* Erases people from a whole home: its ledger, its replays and its tries. */
#pragma once

#include "ladder/retire.h"

/* No tournament that began before they were retired may be running, or it would go on recording
 * their names. `tries` gets how many of those went. It can be repeated after any failure. */
bool erase_chosen(Ledger *ledger, const Retirement *retirement, const Chosen *chosen, int *tries,
                  GPtrArray *problems, GError **error);

/* Those whose authors have asked for it. While a tournament runs, it leaves them for a later call.
 */
bool erase_as_asked(const char *home, GPtrArray *problems, GError **error);
