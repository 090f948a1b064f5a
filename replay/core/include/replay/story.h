/* A match told in text that is safe for a terminal. */
#pragma once

#include "replay/replay.h"

/* HP or damage, to four places at most, and never with an exponent. */
typedef struct {
    char text[24];
} Amount;
Amount story_amount(double number);

/* What tells a bot from a namesake: its tag, or its side if both have one name, or NULL. */
const char *story_tag(const Replay *replay, int side);

/* A bot's name, with that. */
char *story_name(const Replay *replay, int side);

/* The same, cut to leave room for the rest of a sentence. */
char *story_short_name(const Replay *replay, int side);

/* "rusher wins by knockout" */
char *story_verdict(const Replay *replay);

/* Why it ended, in a sentence. With `quotes`, a forfeit's has the fault's own message too. */
char *story_cause(const Replay *replay, bool quotes);

/* "ended on tick 18 · HP 20:0 · seed 0" */
char *story_detail(const Replay *replay);

/* Its message after its place: "bot.py:3: KeyError". */
char *story_note(const Note *note);

/* The side that had the hill to itself on this tick, or NO_SIDE. */
int story_king(const Tick *tick);

/* "swing hits for 10", "shot misses: out of range", "moves" */
char *story_act(const Tick *tick, int side);

/* By how much an attack missed, as in ": 5.003 away, and it reaches 5". Otherwise empty. */
char *story_miss(const Replay *replay, int tick, int side);

/* Each distinct fault and warning once, with its count and first tick. */
void story_problems(FILE *out, const Replay *replay, bool colour);

/* The result, a table of damage and hits, and the problems. */
void story_summary(FILE *out, const Replay *replay, bool colour);

/* What happened, with repeats and quiet stretches folded. */
void story_timeline(FILE *out, const Replay *replay);

/* Positions, facings and the reason for each miss, on some of the match's ticks. */
void story_closeup(FILE *out, const Replay *replay, int first, int last);

/* Every print and traceback on those ticks, of which TICK_LOAD may be the first. */
void story_logs(FILE *out, const Replay *replay, int first, int last);
