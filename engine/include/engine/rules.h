/* The numeric parameters of the game. docs/rules.md says what each parameter means. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define MAX_TICKS_LIMIT 100000

/* A revision is a version of the engine's behaviour, with a fixed list of rule keys. This build can
 * play every revision up to ENGINE_REVISION, each exactly as it was released.
 *
 * A new key needs a new revision, and the key's standard value must leave the game unchanged. Rules
 * that keep the standard value stay in their old revision, so their stored matches stay valid. */
#define ENGINE_REVISION 2

/* The revision that the standard rules use. Raising it starts a new season in every arena. */
#define STANDARD_REVISION 1

/* The sines and cosines of the rules' angles. Maths libraries round them differently, so they are
 * computed once and stored in the replay. */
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
    int revision; /* the engine revision that plays these rules */
} Rules;

/* One key of a rules file, with its standard value and its allowed range. */
typedef struct {
    const char *key;
    size_t offset;
    bool whole;
    int since; /* the engine revision that added the key */
    double standard, least, most;
} Rule;

enum { RULE_COUNT = 22 };
extern const Rule RULE_TABLE[RULE_COUNT];

Rules rules_standard(void);

/* Sets `rules` to the set named "standard", "brawl" or "hill". For any other name, returns false
 * and changes nothing. */
bool rules_named(const char *name, Rules *rules);
/* Returns the name of the rule set at this index, or NULL at the index after the last set. */
const char *rules_name_at(int index);
/* Returns the name of the rule set that equals these rules, or NULL if none does. */
const char *rules_name(const Rules *rules);

/* Returns NULL if no rule has this key. */
const Rule *rule_find(const char *key);

double rules_get(const Rules *rules, const Rule *rule);

bool rules_equal(const Rules *a, const Rules *b);

/* True if the rules' revision has this key. */
bool rules_have(const Rules *rules, const Rule *rule);

/* Sets the revision, when reading a stored match. Returns false and changes nothing if the rules
 * give a non-standard value to a key that was added after that revision. */
bool rules_set_revision(Rules *rules, int revision);

/* True if this build can play the rules' revision. */
bool rules_are_playable(const Rules *rules);

/* Sets one rule, and updates the angles and the revision. Returns false and changes nothing if the
 * value is not allowed. */
bool rules_set(Rules *rules, const Rule *rule, double value);

/* False if the arena is too small to hold two bots side by side. */
bool rules_bots_fit(const Rules *rules);
