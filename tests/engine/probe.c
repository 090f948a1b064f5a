/* The engine as a shared library of plain numbers, for holding the kit to it. */
#include "engine/match.h"
#include "engine/start.h"

enum { DECISION_NUMBERS = 7 };

static Rules rules;
static Match match;

/* The values are in the order of RULE_TABLE. */
bool probe_begin(const double values[RULE_COUNT], int64_t seed) {
    rules = rules_standard();
    for (int i = 0; i < RULE_COUNT; i++)
        if (!rules_set(&rules, &RULE_TABLE[i], values[i]))
            return false;
    World start = start_from_seed(&rules, seed);
    match = match_begin(&rules, &start);
    return true;
}

/* For each side: the type, dx, dy, whether it has a facing, that facing, and whether it faulted. */
void probe_step(const double numbers[SIDES * DECISION_NUMBERS]) {
    Decision decisions[SIDES];
    for (int side = 0; side < SIDES; side++, numbers += DECISION_NUMBERS)
        decisions[side] = (Decision){{(ActionType)numbers[0],
                                      numbers[3] != 0,
                                      {numbers[1], numbers[2]},
                                      {numbers[4], numbers[5]}},
                                     numbers[6] != 0 ? CONDUCT_FAULT : CONDUCT_GOOD};
    match_step(&match, decisions);
}

/* Gives the winner and the reason as one number, or -1 while the match goes on. */
int probe_read(double *numbers) {
    for (int side = 0; side < SIDES; side++)
        for (const Field *field = FIGHTER_LAYOUT.fields; field_is_in(field, 1); field++)
            *numbers++ = field_get(field, &match.world.fighters[side]);
    for (const Field *field = WORLD_LAYOUT.fields; field->key; field++)
        *numbers++ = field_get(field, &match.world);
    return match.over ? (int)(match.result.winner * REASON_COUNT + match.result.reason) : -1;
}
