/* What can happen in a tick. */
#pragma once

#include "engine/world.h"

typedef enum { EVENT_COLLISION, EVENT_STRIKE, EVENT_HILL, EVENT_TYPE_COUNT } EventType;

/* The names of the event types in a replay. A strike has its name here only if it missed. A strike
 * that landed is written as "hit" or "blocked". */
extern const char *const EVENT_NAMES[EVENT_TYPE_COUNT];

/* If an attack misses for several reasons, its outcome is the first that is listed here. */
typedef enum {
    STRIKE_NONE,
    STRIKE_HIT,
    STRIKE_BLOCKED, /* the attack landed, but the victim blocked it */
    STRIKE_NO_AMMUNITION,
    STRIKE_COOLDOWN,
    STRIKE_RANGE,
    STRIKE_AIM,
    STRIKE_PARRIED, /* the shot would have landed, but the victim parried it */
    STRIKE_OUTCOME_COUNT
} StrikeOutcome;

extern const char *const STRIKE_NAMES[STRIKE_OUTCOME_COUNT];

enum { NO_SIDE = -1 };

typedef struct {
    EventType type;
    int side;              /* the side that caused the event, or NO_SIDE */
    double damage;         /* dealt to the other side, after any block; may exceed its HP */
    StrikeOutcome outcome; /* used only by EVENT_STRIKE */
} TickEvent;

/* The events of one tick. Each type of event happens at most once for each side. */
typedef struct {
    int count;
    TickEvent each[EVENT_TYPE_COUNT * SIDES];
} TickEvents;

/* Adds an event, replacing any earlier event of the same type and side. */
void events_add(TickEvents *events, TickEvent event);
/* Returns NULL if there is no such event. */
const TickEvent *events_find(const TickEvents *events, EventType type, int side);
/* Compares two sets of events, ignoring their order. */
bool events_equal(const TickEvents *a, const TickEvents *b);

bool strike_landed(StrikeOutcome outcome);
