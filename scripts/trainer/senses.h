/* What a trained bot sees, and the moves that it chooses among. policy.py repeats both in Python,
 * so the two files must change together. */
#pragma once

#include "engine/state.h"

enum { INPUTS = 44, MOVES = 24, LEADS = 5, FIRST_STEP = 3 };

typedef struct {
    Vector opponent_position; /* on the previous tick */
    ActionType own_action;
} Recollection;

typedef struct {
    int move; /* 0 is melee, 1 is a shot, 2 is defend, and from FIRST_STEP on it is a step */
    int lead; /* how far left or right of the opponent to aim after a step */
} Choice;

void sense(const Rules *rules, const State *state, Recollection before, float inputs[INPUTS]);
Action act(const Rules *rules, const State *state, Choice choice);
