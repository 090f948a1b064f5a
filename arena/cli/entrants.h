/* The contest that a command's arguments ask for: the ladder, or an event among the bots named. */
#pragma once

#include "cli/invocation.h"
#include "contest/contest.h"
#include "events/roster.h"

bool wants_event(const Invocation *invocation);

/* Refuses flags that belong to the other kind of contest. */
bool check_contest_flags(const Invocation *invocation, GError **error);

/* The roster is filled for an event, and for either kind has the problems, which this prints. The
 * deadline is the whole tournament's. */
Contest *open_contest(Invocation *invocation, Lanes *lanes, gint64 deadline, Roster *roster,
                      GError **error);
