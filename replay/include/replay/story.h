/* A match told in text that is safe for a terminal. */
#pragma once

#include "replay/replay.h"

/* A bot's name, with its side if both have the same one. */
char *story_name(const Replay *replay, int side);

/* "rusher wins by knockout" */
char *story_verdict(const Replay *replay);

/* "19 ticks · HP 20:0 · seed 0" */
char *story_detail(const Replay *replay);

/* "swing hits for 10", "shot misses: out of range", "moves" */
char *story_act(const Tick *tick, int side);

/* Each distinct fault and warning once, with its count and first tick. */
void story_problems(GString *out, const Replay *replay, bool colour);

/* The result, a table of damage and hits, and the problems. */
void story_summary(GString *out, const Replay *replay, bool colour);

/* What happened, with repeats and quiet stretches folded. */
void story_timeline(GString *out, const Replay *replay);

/* Positions, facings and the reason for each miss, on some of the match's ticks. */
void story_closeup(GString *out, const Replay *replay, int first, int last);

/* Every print and traceback on those ticks, of which TICK_LOAD may be the first. */
void story_logs(GString *out, const Replay *replay, int first, int last);
