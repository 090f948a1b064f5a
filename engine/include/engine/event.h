/* What can happen in a tick. */
#pragma once

#include "engine/world.h"

typedef enum { EVENT_COLLISION, EVENT_STRIKE, EVENT_HILL, EVENT_TYPE_COUNT } EventType;

/* As a replay spells them. A strike is spelt by its outcome instead. */
extern const char *const EVENT_NAMES[EVENT_TYPE_COUNT];

/* An attack that misses for several reasons gets the first of them in this order. */
typedef enum {
    STRIKE_NONE,
    STRIKE_HIT,
    STRIKE_BLOCKED, /* it landed, on a bot that defended the right way */
    STRIKE_NO_AMMUNITION,
    STRIKE_COOLDOWN,
    STRIKE_RANGE,
    STRIKE_AIM,
    STRIKE_PARRIED, /* a shot that would have landed */
    STRIKE_OUTCOME_COUNT
} StrikeOutcome;

extern const char *const STRIKE_NAMES[STRIKE_OUTCOME_COUNT];

enum { NO_SIDE = -1 };

typedef struct {
    EventType type;
    int side;              /* that did it, or NO_SIDE */
    double damage;         /* to the other side, after any block and before HP stops at 0 */
    StrikeOutcome outcome; /* of a strike */
} TickEvent;

/* Each type happens at most once for each side. */
typedef struct {
    int count;
    TickEvent each[EVENT_TYPE_COUNT * SIDES];
} TickEvents;

/* It replaces any of the same type and side. */
void events_add(TickEvents *events, TickEvent event);
/* NULL if there is none. */
const TickEvent *events_find(const TickEvents *events, EventType type, int side);
/* In whatever order. */
bool events_equal(const TickEvents *a, const TickEvents *b);

bool strike_landed(StrikeOutcome outcome);
