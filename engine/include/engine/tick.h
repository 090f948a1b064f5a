/* One tick of the game: two fighters and two decisions give two fighters. */
#pragma once

#include "engine/action.h"
#include "engine/rules.h"

/* Arrays of SIDES are indexed by side: 0 is A, 1 is B, and `1 - side` is the opponent. */
enum { SIDES = 2 };

typedef struct {
    Vector position, facing;
    double hp;
    int cooldown, uses;
} Fighter;

typedef enum {
    CONDUCT_GOOD,
    CONDUCT_FAULT, /* the bot idles */
    CONDUCT_FATAL, /* the bot cannot go on, and forfeits at once */
} Conduct;

typedef struct {
    Action action;
    Conduct conduct;
} Decision;

/* An attack that misses for several reasons gets the first of them in this order. */
typedef enum {
    STRIKE_NONE,
    STRIKE_HIT,
    STRIKE_BLOCKED, /* it landed, on a bot that defended the right way */
    STRIKE_NO_AMMUNITION,
    STRIKE_COOLDOWN,
    STRIKE_RANGE,
    STRIKE_AIM,
    STRIKE_OUTCOME_COUNT
} StrikeOutcome;

extern const char *const STRIKE_NAMES[STRIKE_OUTCOME_COUNT];

typedef struct {
    StrikeOutcome outcome;
    double damage; /* after any block, and before HP stops at 0 */
} Strike;

typedef struct {
    Decision decisions[SIDES];
    Strike strikes[SIDES]; /* by the attacker's side */
    bool collision;
    Fighter after[SIDES];
} Tick;

/* Moves, separates, strikes and cools down, filling in the rest of a tick from its decisions. */
void tick_resolve(Tick *tick, const Rules *rules, const Fighter before[SIDES]);

bool strike_landed(StrikeOutcome outcome);
bool tick_has_blow(const Tick *tick);

/* A fighter as a list: x, y, facing dx and dy, HP, cooldown and uses. */
enum { FIGHTER_NUMBERS = 7 };
void fighter_numbers(const Fighter *fighter, double numbers[FIGHTER_NUMBERS]);
bool fighter_equal(const Fighter *a, const Fighter *b);
