/* Short ways to write fighters, actions and rules. */
#pragma once

#include "engine/match.h"
#include "engine/start.h"

#include "testing.h"

#define IDLE ((Action){.type = ACTION_IDLE})
#define SWING ((Action){.type = ACTION_ATTACK_MELEE})
#define SHOOT ((Action){.type = ACTION_ATTACK_RANGED})
#define DEFEND ((Action){.type = ACTION_DEFEND})
#define MOVE(dx, dy) ((Action){.type = ACTION_MOVE, .vector = {dx, dy}})
#define ROTATE(dx, dy) ((Action){.type = ACTION_ROTATE, .vector = {dx, dy}})

#define assert_vector(vector, wanted_x, wanted_y)                                                  \
    do {                                                                                           \
        assert_near((vector).x, wanted_x);                                                         \
        assert_near((vector).y, wanted_y);                                                         \
    } while (0)

/* With full HP and ammunition, facing `degrees` counter-clockwise from +x. */
static inline Fighter at(double x, double y, double degrees) {
    return (Fighter){{x, y}, {cos(degrees * M_PI / 180), sin(degrees * M_PI / 180)}, 100, 0, 5};
}

static inline Rules rules_with(const char *key, double value) {
    Rules rules = rules_standard();
    assert_true(rules_set(&rules, rule_find(key), value));
    return rules;
}

static inline bool fighter_equal(const Fighter *a, const Fighter *b) {
    return !world_compare(&(World){{*a}}, &(World){{*b}}, ENGINE_REVISION).key;
}

static inline bool collides(TickEvents events) {
    return events_find(&events, EVENT_COLLISION, NO_SIDE);
}
