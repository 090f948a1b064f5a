/* The contest that a command's arguments ask for: the ladder, or an event. */
#pragma once

#include "cli/invocation.h"
#include "events/event.h"

/* Fails if a flag does not suit the kind of contest, such as a ladder's flag given for an event. */
bool check_contest_flags(const Invocation *invocation, GError **error);

typedef struct {
    Contest *contest;
    Event *event;  /* NULL for the ladder */
    Roster roster; /* for the ladder, only `problems` is used */
    bool no_refresh_worked;
} Lineup;

/* Opens the contest that the arguments ask for, and prints any problems that it finds. `deadline`
 * is the deadline of the whole tournament. */
bool lineup_open(Lineup *lineup, Invocation *invocation, Lanes *lanes, gint64 deadline,
                 GError **error);
void lineup_clear(Lineup *lineup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lineup, lineup_clear)

/* Call this at the end of a command. Fails if trouble at a git host kept bots from being
 * fetched. */
bool lineup_check_fetched(const Lineup *lineup, GError **error);
