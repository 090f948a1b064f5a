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
} Field;

/* It prints the problems that it meets. The deadline is the whole tournament's. */
bool field_open(Field *field, Invocation *invocation, Lanes *lanes, gint64 deadline,
                GError **error);
void field_clear(Field *field);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Field, field_clear)

/* For a command's end: fails if a host's trouble kept bots from being fetched. */
bool field_check_fetched(const Field *field, GError **error);
