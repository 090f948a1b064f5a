/* The contest that a command's arguments ask for: the ladder, or an event among the bots named. */
#pragma once

#include "cli/invocation.h"
#include "ladder/contest.h"

bool wants_event(const Invocation *invocation);

/* Refuses flags that belong to the other kind of contest. */
bool check_contest_flags(const Invocation *invocation, GError **error);

/* Bots that cannot take part leave a message in `problems`. The deadline is for --refresh.
 * `unreachable` counts an event's entrants that failed through the host's trouble. */
Contest *open_contest(Invocation *invocation, Lanes *lanes, gint64 deadline, GPtrArray *problems,
                      int *unreachable, GError **error);

/* Fails if there are any, once the others have had their turn. */
bool check_reachable(int unreachable, GError **error);
