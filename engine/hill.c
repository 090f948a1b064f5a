/* The method of placing hills, which docs/rules.md describes, must never change. */
#include "engine/hill.h"

#include "engine/start.h"

/* These are fractions of the arena's width. */
static const double FIRST_ASIDE = 0.2, MARGIN = 0.15, SPAN = 0.7, LEAST_MOVE = 0.3;

/* Returns the position of the hill that follows `hill`. The current position seeds the random
 * choice, so a world needs no hidden random state, and the Python kit can predict hills exactly. */
static Vector place_after(const Rules *rules, Vector hill) {
    double size = rules->arena_size;
    uint64_t state = (uint64_t)(int64_t)(hill.x / size * 0x1p30) << 32 ^
                     (uint64_t)(int64_t)(hill.y / size * 0x1p30);
    Vector place;
    do {
        place.x = size * (MARGIN + SPAN * splitmix64_unit(&state));
        place.y = size * (MARGIN + SPAN * splitmix64_unit(&state));
    } while (vector_distance(place, hill) < LEAST_MOVE * size);
    return place;
}

/* The first hill is equally far from both bots. It is off the line between them, because otherwise
 * the first bot to arrive would only have to stand and shoot. */
void hill_begin(const Rules *rules, World *world) {
    const Fighter *fighters = world->fighters;
    double size = rules->arena_size;
    Vector middle = vector_scale(vector_add(fighters[0].position, fighters[1].position), 0.5);
    Vector aside = {-fighters[0].facing.y, fighters[0].facing.x};
    bool outward = vector_dot(aside, vector_subtract((Vector){size / 2, size / 2}, middle)) < 0;
    world->hill =
        (Hill){.centre = vector_add(
                   middle, vector_scale(aside, (outward ? -FIRST_ASIDE : FIRST_ASIDE) * size)),
               .ticks_left = rules->hill_ticks};
    world->next_hill = place_after(rules, world->hill.centre);
}

bool hill_holds(const Rules *rules, Vector centre, Vector place) {
    return rules->hill_radius > 0 &&
           vector_distance(place, centre) <= rules->hill_radius + TOLERANCE;
}

void hill_resolve(const Rules *rules, Tick *tick) {
    World *world = &tick->after;
    bool a_is_on = hill_holds(rules, world->hill.centre, world->fighters[0].position);
    bool b_is_on = hill_holds(rules, world->hill.centre, world->fighters[1].position);
    if (a_is_on != b_is_on)
        events_add(&tick->events,
                   (TickEvent){.type = EVENT_HILL, .side = b_is_on, .damage = rules->hill_damage});
    if (--world->hill.ticks_left > 0)
        return;
    world->hill = (Hill){.centre = world->next_hill, .ticks_left = rules->hill_ticks};
    world->next_hill = place_after(rules, world->hill.centre);
}
