/* The contest that a command's arguments ask for: the ladder, or an event. */
#pragma once

#include "cli/invocation.h"
#include "events/event.h"

/* Refuses flags that belong to another kind of contest. */
bool check_contest_flags(const Invocation *invocation, GError **error);

typedef struct {
    Contest *contest;
    Event *event;  /* NULL for the ladder */
    Roster roster; /* for the ladder, it has only problems */
    bool no_refresh_worked;
} Lineup;

/* It prints the problems that it meets. The deadline is the whole tournament's. */
bool lineup_open(Lineup *lineup, Invocation *invocation, Lanes *lanes, gint64 deadline,
                 GError **error);
void lineup_clear(Lineup *lineup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lineup, lineup_clear)

/* For a command's end: fails if a host's trouble kept bots from being fetched. */
bool lineup_check_fetched(const Lineup *lineup, GError **error);
