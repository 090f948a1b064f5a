#include "engine/rules.h"

#include <math.h>
#include <string.h>

#define REAL(key) #key, offsetof(Rules, key), false
#define WHOLE(key) #key, offsetof(Rules, key), true

const Rule RULE_TABLE[RULE_COUNT] = {
    {REAL(arena_size), 100, 1, 1e6},      {REAL(bot_radius), 2, 0, 1e6},
    {REAL(starting_hp), 100, 0.001, 1e9}, {WHOLE(max_ticks), 500, 1, MAX_TICKS_LIMIT},
    {REAL(move_speed), 5, 0, 1e9},        {REAL(turn_rate_degrees), 90, 0, 360},
    {REAL(cone_degrees), 22.5, 0, 180},   {REAL(melee_range), 5, 0, 1e9},
    {REAL(melee_damage), 10, 0, 1e9},     {REAL(ranged_range), 30, 0, 1e9},
    {REAL(ranged_damage), 15, 0, 1e9},    {WHOLE(ranged_cooldown), 10, 0, 1e9},
    {WHOLE(ranged_uses), 5, 0, 1e9},      {REAL(defend_multiplier), 0.5, 0, 1},
    {WHOLE(forfeit_faults), 5, 1, 1e9},   {WHOLE(tick_ms), 100, 1, 600000},
    {WHOLE(load_ms), 2000, 1, 600000},    {WHOLE(memory_mib), 256, 32, 65536},
};

/* Exact at right angles, so that a quarter turn from (1, 0) is (0, 1) and not (6e-17, 1). */
static double cos_degrees(double degrees) {
    return fabs(degrees) == 90 ? 0 : cos(degrees * M_PI / 180);
}

static Angles angles_of(const Rules *rules) {
    double turn = fmin(rules->turn_rate_degrees, 180);
    return (Angles){.cone_cos = cos_degrees(rules->cone_degrees),
                    .turn_cos = cos_degrees(turn),
                    .turn_sin = cos_degrees(90 - turn)};
}

Rules rules_standard(void) {
    Rules rules = {0};
    for (int i = 0; i < RULE_COUNT; i++)
        rules_set(&rules, &RULE_TABLE[i], RULE_TABLE[i].standard);
    return rules;
}

const Rule *rule_find(const char *key) {
    for (int i = 0; i < RULE_COUNT; i++)
        if (strcmp(RULE_TABLE[i].key, key) == 0)
            return &RULE_TABLE[i];
    return NULL;
}

double rules_get(const Rules *rules, const Rule *rule) {
    const void *field = (const char *)rules + rule->offset;
    return rule->whole ? *(const int *)field : *(const double *)field;
}

bool rules_set(Rules *rules, const Rule *rule, double value) {
    if (!(value >= rule->least && value <= rule->most) || (rule->whole && value != floor(value)))
        return false;
    void *field = (char *)rules + rule->offset;
    if (rule->whole)
        *(int *)field = (int)value;
    else
        *(double *)field = value + 0.0; /* not -0.0: equal rules must be written alike */
    rules->angles = angles_of(rules);
    return true;
}

bool rules_bots_fit(const Rules *rules) {
    return 2 * rules->bot_radius <= rules->arena_size;
}
