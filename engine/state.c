#include "engine/state.h"

#include <string.h>

// clang-format off
static const Layout POSITION = {.name = "Position", .fields = (const Field[]){
    {.key = "x", .offset = offsetof(Vector, x), .type = FIELD_REAL, .since = 1}, {.key = "y", .offset = offsetof(Vector, y), .type = FIELD_REAL, .since = 1}, {0}}};

static const Layout FACING = {.name = "Facing", .fields = (const Field[]){
    {.key = "dx", .offset = offsetof(Vector, x), .type = FIELD_REAL, .since = 1}, {.key = "dy", .offset = offsetof(Vector, y), .type = FIELD_REAL, .since = 1}, {0}}};

static const Layout HILL = {.name = "Hill", .fields = (const Field[]){
    {.key = "x", .offset = offsetof(Hill, centre.x), .type = FIELD_REAL, .since = 1}, {.key = "y", .offset = offsetof(Hill, centre.y), .type = FIELD_REAL, .since = 1},
    {.key = "ticks_left", .offset = offsetof(Hill, ticks_left), .type = FIELD_WHOLE, .since = 1}, {0}}};

#define AT(member) offsetof(State, member)
const Layout STATE_LAYOUT = {.name = "State", .fields = (const Field[]){
    {.key = "own_position",                .offset = AT(own_position),      .type = FIELD_RECORD, .since = 1, .layout = &POSITION},
    {.key = "opponent_position",           .offset = AT(opponent_position), .type = FIELD_RECORD, .since = 1, .layout = &POSITION},
    {.key = "own_facing",                  .offset = AT(own_facing),        .type = FIELD_RECORD, .since = 1, .layout = &FACING},
    {.key = "opponent_facing",             .offset = AT(opponent_facing),   .type = FIELD_RECORD, .since = 1, .layout = &FACING},
    {.key = "own_hp",                      .offset = AT(own_hp),            .type = FIELD_AMOUNT, .since = 1},
    {.key = "opponent_hp",                 .offset = AT(opponent_hp),       .type = FIELD_AMOUNT, .since = 1},
    {.key = "ranged_cooldown_remaining",   .offset = AT(cooldown),          .type = FIELD_WHOLE,  .since = 1},
    {.key = "ranged_uses_remaining",       .offset = AT(uses),              .type = FIELD_WHOLE,  .since = 1},
    {.key = "tick",                        .offset = AT(tick),              .type = FIELD_WHOLE,  .since = 1},
    {.key = "hill",                        .offset = AT(hill),              .type = FIELD_RECORD, .since = 2, .layout = &HILL},
    {.key = "next_hill",                   .offset = AT(next_hill),         .type = FIELD_RECORD, .since = 2, .layout = &POSITION},
    {.key = "opponent_cooldown_remaining", .offset = AT(opponent_cooldown), .type = FIELD_WHOLE,  .since = 2},
    {.key = "opponent_last_action",        .offset = AT(opponent_last_action), .type = FIELD_ACTION, .since = 2},
    {0}}};
// clang-format on

State state_of(const Rules *rules, const World *world, int side, int tick) {
    const Fighter *own = &world->fighters[side], *opponent = &world->fighters[1 - side];
    State state = {.own_position = own->position,
                   .opponent_position = opponent->position,
                   .own_facing = own->facing,
                   .opponent_facing = opponent->facing,
                   .own_hp = own->hp,
                   .opponent_hp = opponent->hp,
                   .cooldown = own->cooldown,
                   .uses = own->uses,
                   .tick = tick,
                   .hill = world->hill,
                   .next_hill = world->next_hill,
                   .opponent_cooldown = opponent->cooldown,
                   .opponent_last_action = world->last_actions[1 - side]};
    const Field *later = STATE_LAYOUT.fields;
    while (field_is_in(later, rules->revision))
        later++;
    if (later->key)
        memset((char *)&state + later->offset, 0, sizeof state - later->offset);
    return state;
}
