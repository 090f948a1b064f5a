#include "engine/world.h"

// clang-format off
const Layout FIGHTER_LAYOUT = {.name = "Fighter", .fields = (const Field[]){
    {.key = "x",         .offset = offsetof(Fighter, position.x), .type = FIELD_REAL,  .since = 1},
    {.key = "y",         .offset = offsetof(Fighter, position.y), .type = FIELD_REAL,  .since = 1},
    {.key = "facing_dx", .offset = offsetof(Fighter, facing.x),   .type = FIELD_REAL,  .since = 1},
    {.key = "facing_dy", .offset = offsetof(Fighter, facing.y),   .type = FIELD_REAL,  .since = 1},
    {.key = "hp",        .offset = offsetof(Fighter, hp),         .type = FIELD_REAL,  .since = 1},
    {.key = "cooldown",  .offset = offsetof(Fighter, cooldown),   .type = FIELD_WHOLE, .since = 1},
    {.key = "uses",      .offset = offsetof(Fighter, uses),       .type = FIELD_WHOLE, .since = 1},
    {0}}};

const Layout WORLD_LAYOUT = {.name = "World", .fields = (const Field[]){
    {.key = "hill_x",          .offset = offsetof(World, hill.centre.x),   .type = FIELD_REAL,  .since = 2},
    {.key = "hill_y",          .offset = offsetof(World, hill.centre.y),   .type = FIELD_REAL,  .since = 2},
    {.key = "hill_ticks_left", .offset = offsetof(World, hill.ticks_left), .type = FIELD_WHOLE, .since = 2},
    {.key = "next_hill_x",     .offset = offsetof(World, next_hill.x),     .type = FIELD_REAL,  .since = 2},
    {.key = "next_hill_y",     .offset = offsetof(World, next_hill.y),     .type = FIELD_REAL,  .since = 2},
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
