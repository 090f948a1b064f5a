#include "engine/state.h"

#include <string.h>

// clang-format off
static const Layout POSITION = {.name = "Position", .fields = (const Field[]){
    {"x", offsetof(Vector, x), FIELD_REAL, 1}, {"y", offsetof(Vector, y), FIELD_REAL, 1}, {0}}};

static const Layout FACING = {.name = "Facing", .fields = (const Field[]){
    {"dx", offsetof(Vector, x), FIELD_REAL, 1}, {"dy", offsetof(Vector, y), FIELD_REAL, 1}, {0}}};

static const Layout HILL = {.name = "Hill", .fields = (const Field[]){
    {"x", offsetof(Hill, centre.x), FIELD_REAL, 1}, {"y", offsetof(Hill, centre.y), FIELD_REAL, 1},
    {"ticks_left", offsetof(Hill, ticks_left), FIELD_WHOLE, 1}, {0}}};

#define AT(member) offsetof(State, member)
const Layout STATE_LAYOUT = {.name = "State", .fields = (const Field[]){
    {"own_position",                AT(own_position),      FIELD_RECORD, 1, &POSITION},
    {"opponent_position",           AT(opponent_position), FIELD_RECORD, 1, &POSITION},
    {"own_facing",                  AT(own_facing),        FIELD_RECORD, 1, &FACING},
    {"opponent_facing",             AT(opponent_facing),   FIELD_RECORD, 1, &FACING},
    {"own_hp",                      AT(own_hp),            FIELD_AMOUNT, 1},
    {"opponent_hp",                 AT(opponent_hp),       FIELD_AMOUNT, 1},
    {"ranged_cooldown_remaining",   AT(cooldown),          FIELD_WHOLE,  1},
    {"ranged_uses_remaining",       AT(uses),              FIELD_WHOLE,  1},
    {"tick",                        AT(tick),              FIELD_WHOLE,  1},
    {"hill",                        AT(hill),              FIELD_RECORD, 2, &HILL},
    {"next_hill",                   AT(next_hill),         FIELD_RECORD, 2, &POSITION},
    {"opponent_cooldown_remaining", AT(opponent_cooldown), FIELD_WHOLE,  2},
    {"opponent_last_action",        AT(opponent_last_action), FIELD_ACTION, 2},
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
