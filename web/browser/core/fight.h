/* This folder holds the entry points of core.wasm, through which a browser runs the same engine and
 * coach as the server. page/core.js calls them, and frees every string that they return. A Fight is
 * either an ordinary match or one of the short matches that check a bot. */
#pragma once

#include "coach/checker.h"
#include "core/json.h"
#include "core/notes.h"

#define EXPORT __attribute__((visibility("default")))

typedef struct {
    NoteTaker notes;
    Decision decision;
    bool was_accepted;
    int64_t own_us, slowest_us; /* the bot's total time and slowest call, at a server's speed */
} Seat;

typedef struct {
    Replay *replay; /* set for an ordinary match */
    Match match;
    Checker *checker; /* set instead of `replay` for a check match */
    const Rules *rules;
    Seat seats[SIDES];
} Fight;

Fight *fight_of_check_match(Checker *checker);
EXPORT Fight *core_fight(const Rules *rules, double seed, const char *python);
EXPORT void core_free_fight(Fight *fight);
