/* What the entry points of core.wasm share. page/core.js calls them, and frees each text that one
 * gives. A Fight is a match, or one bout of a check. */
#pragma once

#include "coach/checker.h"
#include "core/json.h"
#include "core/notes.h"

#define EXPORT __attribute__((visibility("default")))

typedef struct {
    NoteTaker notes;
    Decision decision;
    bool was_accepted;
    int64_t own_us, slowest_us; /* as on a server */
} Seat;

typedef struct {
    Replay *replay; /* a match's */
    Match match;
    Checker *checker; /* or a bout's */
    const Rules *rules;
    Seat seats[SIDES];
} Fight;

Fight *fight_of_check_match(Checker *checker);
EXPORT Fight *core_fight(const Rules *rules, double seed, const char *python);
EXPORT void core_free_fight(Fight *fight);
