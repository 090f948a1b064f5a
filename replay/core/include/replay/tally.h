/* What each bot did in a match, counted. */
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
    int ticks;
    double exchanged[ATTACK_KINDS][EXCHANGES]; /* in HP */
    double hill_dealt, hill_taken;
    int costly[ATTACK_KINDS][STRIKE_OUTCOME_COUNT]; /* those strikes on whose tick it lost HP */
    int strikes[ATTACK_KINDS][STRIKE_OUTCOME_COUNT];
    double damage[ATTACK_KINDS]; /* HP that the opponent lost */
    int defends, blocks;         /* parries too */
    int defends_facing_wrong;    /* it was hit in full while defending */
    int wall_pushes;             /* a wall took most of its step */
    int stills;                  /* it chose to do nothing */
    int spins;                   /* it turned to no purpose, for at least the third tick running */
} Tally;

/* The type that an action amounts to once its zero vectors are left out. */
ActionType action_in_effect(const Action *action);

/* Adds one side of a match to a tally, which may already hold others. */
void tally_add(Tally *tally, const Replay *replay, int side);

/* Of both kinds of attack. */
int tally_count(const Tally *tally, StrikeOutcome outcome);
int tally_hits(const Tally *tally);
int tally_misses(const Tally *tally);

/* Faults or warnings that have one side, cause, place and message. */
typedef struct {
    const Note *first;
    int count;
} NoteGroup;

/* A list in order of first appearance, which points into the list of notes. */
NoteGroup *notes_group(const Note *notes);
