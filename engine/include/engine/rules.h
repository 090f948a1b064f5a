/* The numbers of the game. docs/rules.md says what each one means. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define MAX_TICKS_LIMIT 100000

/* Libraries round sines differently, so these are computed once and travel with the replay. */
typedef struct {
    double cone_cos, turn_cos, turn_sin;
} Angles;

typedef struct {
    double arena_size, bot_radius, starting_hp;
    int max_ticks;
    double move_speed, turn_rate_degrees, cone_degrees;
    double melee_range, melee_damage, ranged_range, ranged_damage;
    int ranged_cooldown, ranged_uses;
    double defend_multiplier;
    int forfeit_faults, tick_ms, load_ms, memory_mib;
    Angles angles;
} Rules;

/* One key of a rules file, and the values that make sense for it. */
typedef struct {
    const char *key;
    size_t offset;
    bool whole;
    double standard, least, most;
} Rule;

enum { RULE_COUNT = 18 };
extern const Rule RULE_TABLE[RULE_COUNT];

Rules rules_standard(void);

/* NULL if no rule has this key. */
const Rule *rule_find(const char *key);

double rules_get(const Rules *rules, const Rule *rule);

/* Sets one rule and brings the angles up to date. False, with no change, if the value is not
 * allowed. */
bool rules_set(Rules *rules, const Rule *rule, double value);

/* False if the arena is too small to hold two bots side by side. */
bool rules_bots_fit(const Rules *rules);
