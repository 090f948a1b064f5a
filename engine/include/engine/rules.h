/* The numbers of the game. docs/rules.md says what each one means. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define MAX_TICKS_LIMIT 100000

/* A revision is one behaviour of the engine, with a fixed list of rule keys. This build plays every
 * revision up to its newest, each as it was released.
 *
 * A new key comes with a new revision, and its standard value must leave the game as it was. Rules
 * that keep that value stay in their old revision, so stored matches still count. */
#define ENGINE_REVISION 2

/* The revision of the standard rules. Raising it starts a new season in every arena. */
#define STANDARD_REVISION 1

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
    double hill_radius, hill_damage;
    int hill_ticks, parry;
    Angles angles;
    int revision; /* the one that plays them */
} Rules;

/* One key of a rules file, and the values that make sense for it. */
typedef struct {
    const char *key;
    size_t offset;
    bool whole;
    int since; /* the revision that added it */
    double standard, least, most;
} Rule;

enum { RULE_COUNT = 22 };
extern const Rule RULE_TABLE[RULE_COUNT];

Rules rules_standard(void);

/* "standard", "brawl" or "hill". False, with no change, for any other name. */
bool rules_named(const char *name, Rules *rules);
/* Those names in turn, and then NULL. */
const char *rules_name_at(int index);
/* NULL if they have none. */
const char *rules_name(const Rules *rules);

/* NULL if no rule has this key. */
const Rule *rule_find(const char *key);

double rules_get(const Rules *rules, const Rule *rule);

bool rules_equal(const Rules *a, const Rules *b);

/* True if the rules' revision has this key. */
bool rules_have(const Rules *rules, const Rule *rule);

/* For a stored match. False, with no change, if the rules use a key that the revision lacks. */
bool rules_set_revision(Rules *rules, int revision);

/* True if this build can play their revision. */
bool rules_are_playable(const Rules *rules);

/* Sets one rule and brings the angles and the revision up to date. False, with no change, if the
 * value is not allowed. */
bool rules_set(Rules *rules, const Rule *rule, double value);

/* False if the arena is too small to hold two bots side by side. */
bool rules_bots_fit(const Rules *rules);
