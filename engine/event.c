#include "engine/event.h"

const char *const EVENT_NAMES[EVENT_TYPE_COUNT] = {"collision", "missed", "hill"};

const char *const STRIKE_NAMES[STRIKE_OUTCOME_COUNT] = {
    "none", "hit", "blocked", "no_ammunition", "cooldown", "range", "aim", "parried"};

const TickEvent *events_find(const TickEvents *events, EventType type, int side) {
    for (int i = 0; i < events->count; i++)
        if (events->each[i].type == type && events->each[i].side == side)
            return &events->each[i];
    return NULL;
}

void events_add(TickEvents *events, TickEvent event) {
    const TickEvent *known = events_find(events, event.type, event.side);
    events->each[known ? known - events->each : events->count++] = event;
}

bool events_equal(const TickEvents *a, const TickEvents *b) {
    for (const TickEvent *one = a->each; one < a->each + a->count; one++) {
        const TickEvent *other = events_find(b, one->type, one->side);
        if (!other || other->damage != one->damage || other->outcome != one->outcome)
            return false;
    }
    return a->count == b->count;
}

bool strike_landed(StrikeOutcome outcome) {
    return outcome == STRIKE_HIT || outcome == STRIKE_BLOCKED;
}
