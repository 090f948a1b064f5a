/* An event that was saved under a name. */
#pragma once

#include "engine/rules.h"
#include "model/standing.h"

typedef struct {
    gint64 id;
    char *name;
    gint64 played_at;
    int entrants;
    /* The rest is not read for a list of events. */
    Rules rules;
    gint64 first_seed;
    int seeds;
    GArray *standings;
    CrossTable cross_table;
} Event;

void event_free(Event *event);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Event, event_free)
