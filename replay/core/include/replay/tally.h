/* Counts what each bot did in a match. */
#pragma once

#include "replay/replay.h"

typedef enum { ATTACK_MELEE, ATTACK_RANGED, ATTACK_KINDS } AttackKind;

/* A trade is a tick on which both bots land a blow. */
typedef enum {
    DEALT_UNANSWERED,
    DEALT_IN_TRADES,
    TAKEN_IN_TRADES,
    TAKEN_UNANSWERED,
    EXCHANGES
} Exchanged;

typedef struct {
    int matches, ticks;
    double exchanged[ATTACK_KINDS][EXCHANGES]; /* in HP */
    double hill_dealt, hill_taken;
    /* In these two arrays, index 0 is the bot's count and index 1 is its opponent's. */
    int hills_reached_first[SIDES], ticks_alone_on_hill[SIDES];
    /* Like `strikes`, but counts only the attacks made on a tick on which the bot lost HP. */
    int costly[ATTACK_KINDS][STRIKE_OUTCOME_COUNT];
    int strikes[ATTACK_KINDS][STRIKE_OUTCOME_COUNT];
    double damage[ATTACK_KINDS]; /* HP that the opponent lost */
    int defends;
    int blocks, parries; /* attacks that the bot blocked with its back, or parried from the front */
    int defends_facing_wrong; /* ticks on which the bot defended but took a full hit */
    int wall_pushes;          /* ticks on which a wall stopped most of the bot's step */
    int stills;               /* ticks on which the bot chose to idle, off the hill */
    /* Ticks on which the bot turned aimlessly, counted from the third such tick in a row. */
    int spins;
} Tally;

/* Returns the type that the action amounts to. A move or turn with a zero vector does nothing, so a
 * move by (0, 0), for example, gives ACTION_IDLE. */
ActionType action_in_effect(const Action *action);

/* Adds one side's counts from a match to the tally, which may already hold other matches. */
void tally_add(Tally *tally, const Replay *replay, int side);

/* These count melee and ranged attacks together. */
int tally_count(const Tally *tally, StrikeOutcome outcome);
int tally_hits(const Tally *tally);
int tally_misses(const Tally *tally);

/* A group of faults or warnings with the same side, cause, source location and message. */
typedef struct {
    const Note *first;
    int count;
} NoteGroup;

/* Returns an array of groups in order of first appearance. The groups point into `notes`. */
NoteGroup *notes_group(const Note *notes);
