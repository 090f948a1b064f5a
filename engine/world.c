#include "engine/world.h"

// clang-format off
const Layout FIGHTER_LAYOUT = {.name = "Fighter", .fields = (const Field[]){
    {"x",         offsetof(Fighter, position.x), FIELD_REAL,  1},
    {"y",         offsetof(Fighter, position.y), FIELD_REAL,  1},
    {"facing_dx", offsetof(Fighter, facing.x),   FIELD_REAL,  1},
    {"facing_dy", offsetof(Fighter, facing.y),   FIELD_REAL,  1},
    {"hp",        offsetof(Fighter, hp),         FIELD_REAL,  1},
    {"cooldown",  offsetof(Fighter, cooldown),   FIELD_WHOLE, 1},
    {"uses",      offsetof(Fighter, uses),       FIELD_WHOLE, 1},
    {0}}};

const Layout WORLD_LAYOUT = {.name = "World", .fields = (const Field[]){
    {"hill_x",          offsetof(World, hill.centre.x),   FIELD_REAL,  2},
    {"hill_y",          offsetof(World, hill.centre.y),   FIELD_REAL,  2},
    {"hill_ticks_left", offsetof(World, hill.ticks_left), FIELD_WHOLE, 2},
    {"next_hill_x",     offsetof(World, next_hill.x),     FIELD_REAL,  2},
    {"next_hill_y",     offsetof(World, next_hill.y),     FIELD_REAL,  2},
    {0}}};
// clang-format on

static Difference compare(const Layout *layout, const void *first, const void *second, int revision,
                          int side) {
    for (const Field *field = layout->fields; field_is_in(field, revision); field++)
        if (field_get(field, first) != field_get(field, second))
            return (Difference){.key = field->key,
                                .side = side,
                                .first = field_get(field, first),
                                .second = field_get(field, second)};
    return (Difference){0};
}

Difference world_compare(const World *first, const World *second, int revision) {
    Difference found = compare(&WORLD_LAYOUT, first, second, revision, -1);
    for (int side = 0; side < SIDES && !found.key; side++)
        found = compare(&FIGHTER_LAYOUT, &first->fighters[side], &second->fighters[side], revision,
                        side);
    return found;
}
