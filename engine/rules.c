#include "engine/rules.h"

#include <math.h>
#include <string.h>

#define REAL(key) #key, offsetof(Rules, key), false
#define WHOLE(key) #key, offsetof(Rules, key), true

// clang-format off
const Rule RULE_TABLE[RULE_COUNT] = {
    /* key                   since standard least most */
    {REAL(arena_size),         1,  100,  1,     1e6},
    {REAL(bot_radius),         1,  2,    0,     1e6},
    {REAL(starting_hp),        1,  100,  0.001, 1e9},
    {WHOLE(max_ticks),         1,  500,  1,     MAX_TICKS_LIMIT},
    {REAL(move_speed),         1,  5,    0,     1e9},
    {REAL(turn_rate_degrees),  1,  90,   0,     360},
    {REAL(cone_degrees),       1,  22.5, 0,     180},
    {REAL(melee_range),        1,  5,    0,     1e9},
    {REAL(melee_damage),       1,  10,   0,     1e9},
    {REAL(ranged_range),       1,  30,   0,     1e9},
    {REAL(ranged_damage),      1,  15,   0,     1e9},
    {WHOLE(ranged_cooldown),   1,  10,   0,     1e9},
    {WHOLE(ranged_uses),       1,  5,    0,     1e9},
    {REAL(defend_multiplier),  1,  0.5,  0,     1},
    {WHOLE(forfeit_faults),    1,  5,    1,     1e9},
    {WHOLE(tick_ms),           1,  100,  1,     600000},
    {WHOLE(load_ms),           1,  2000, 1,     600000},
    {WHOLE(memory_mib),        1,  256,  32,    65536},
    {REAL(hill_radius),        2,  0,    0,     1e6},
    {REAL(hill_damage),        2,  1,    0,     1e9},
    {WHOLE(hill_ticks),        2,  30,   1,     MAX_TICKS_LIMIT},
    {WHOLE(parry),             2,  0,    0,     1},
};

/* The named rule sets, which docs/rules.md describes. If a set's values change, the matches stored
 * under its old values no longer count towards ratings. */
static const struct { const char *name; struct { const char *key; double value; } changes[RULE_COUNT + 1]; } NAMED[] = {
    {"standard"},
    {"brawl", {{"arena_size", 80}, {"bot_radius", 6}, {"move_speed", 4}, {"melee_range", 16}, {"melee_damage", 4},
               {"ranged_range", 40}, {"ranged_damage", 7}, {"ranged_uses", 100}}},
    {"hill", {{"arena_size", 80}, {"bot_radius", 6}, {"starting_hp", 200}, {"move_speed", 4}, {"melee_range", 16},
              {"melee_damage", 4}, {"ranged_range", 40}, {"ranged_damage", 14}, {"ranged_uses", 100},
              {"hill_radius", 8}, {"hill_damage", 2}, {"parry", 1}}},
    {0},
};
// clang-format on

/* Returns the cosine, which is exactly 0 for a right angle. A quarter turn from (1, 0) then gives
 * (0, 1) and not (6e-17, 1). */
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
    Rules rules = {.revision = STANDARD_REVISION};
    for (int i = 0; i < RULE_COUNT; i++)
        rules_set(&rules, &RULE_TABLE[i], RULE_TABLE[i].standard);
    return rules;
}

bool rules_named(const char *name, Rules *rules) {
    int set = 0;
    while (NAMED[set].name && strcmp(NAMED[set].name, name) != 0)
        set++;
    if (!NAMED[set].name)
        return false;
    *rules = rules_standard();
    for (int i = 0; NAMED[set].changes[i].key; i++)
        rules_set(rules, rule_find(NAMED[set].changes[i].key), NAMED[set].changes[i].value);
    return true;
}

const char *rules_name_at(int index) {
    return NAMED[index].name;
}

const char *rules_name(const Rules *rules) {
    Rules named;
    for (int set = 0; NAMED[set].name; set++)
        if (rules_named(NAMED[set].name, &named) && rules_equal(rules, &named))
            return NAMED[set].name;
    return NULL;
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

bool rules_equal(const Rules *a, const Rules *b) {
    for (const Rule *rule = RULE_TABLE; rule < RULE_TABLE + RULE_COUNT; rule++)
        if (rules_get(a, rule) != rules_get(b, rule))
            return false;
    return true;
}

bool rules_have(const Rules *rules, const Rule *rule) {
    return rule->since == 1 || rule->since <= rules->revision;
}

bool rules_set_revision(Rules *rules, int revision) {
    for (const Rule *rule = RULE_TABLE; rule < RULE_TABLE + RULE_COUNT; rule++)
        if (!rules_have(&(Rules){.revision = revision}, rule) &&
            rules_get(rules, rule) != rule->standard)
            return false;
    rules->revision = revision;
    return true;
}

bool rules_are_playable(const Rules *rules) {
    return rules->revision >= 1 && rules->revision <= ENGINE_REVISION;
}

bool rules_set(Rules *rules, const Rule *rule, double value) {
    if (!(value >= rule->least && value <= rule->most) || (rule->whole && value != floor(value)))
        return false;
    void *field = (char *)rules + rule->offset;
    if (rule->whole)
        *(int *)field = (int)value;
    else
        *(double *)field = value + 0.0; /* turns -0.0 into 0.0, so equal rules print alike */
    rules->angles = angles_of(rules);
    if (value != rule->standard && !rules_have(rules, rule))
        rules->revision = rule->since;
    return true;
}

bool rules_bots_fit(const Rules *rules) {
    return 2 * rules->bot_radius <= rules->arena_size;
}
