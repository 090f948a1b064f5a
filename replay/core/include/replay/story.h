/* Describes a match in text that is safe to print to a terminal. */
#pragma once

#include "replay/replay.h"

/* An amount of HP or damage as text, with at most four decimal places and no exponent. */
typedef struct {
    char text[24];
} Amount;
Amount story_amount(double number);

/* Returns the label to show after a bot's name, which tells it apart from bots of the same name.
 * This is normally the bot's tag, and may be NULL. If both bots have the same name and tag, it is
 * "(A)" or "(B)". */
const char *story_tag(const Replay *replay, int side);

/* Returns a bot's name, followed by its story_tag() if it has one. */
char *story_name(const Replay *replay, int side);

/* Like story_name(), but shortens the name to leave room for the rest of a sentence. */
char *story_short_name(const Replay *replay, int side);

/* Returns text such as "rusher wins by knockout". */
char *story_verdict(const Replay *replay);

/* Returns a list of sentences that introduce the rules to a new spectator. The first names the
 * rules. One sentence each follows for the hill and the parry, if the rules have them. */
char **story_rules(const Rules *rules);

/* Returns a sentence on why the match ended. If `quotes` is set and a bot forfeited, the sentence
 * also quotes the fault's message. */
char *story_cause(const Replay *replay, bool quotes);

/* Returns text such as "ended on tick 18 · HP 20:0 · seed 0". */
char *story_detail(const Replay *replay);

/* Returns the note's source location and message, such as "bot.py:3: KeyError". */
char *story_note(const Note *note);

/* Returns the side that was alone on the hill on this tick, or NO_SIDE. */
int story_king(const Tick *tick);

/* Describes what a bot did on a tick, such as "swing hits for 10" or "moves". */
char *story_act(const Tick *tick, int side);

/* Returns by how much an attack missed, such as ": 5.003 away, and the attack reaches 5". Returns
 * an empty string unless the attack missed because of range, aim or cooldown. */
char *story_miss(const Replay *replay, int tick, int side);

/* Prints each distinct fault and warning once, with its count and first tick. */
void story_problems(FILE *out, const Replay *replay, bool colour);

/* Prints the result, a table of damage and hits, and then story_problems(). */
void story_summary(FILE *out, const Replay *replay, bool colour);

/* Prints a table of what happened. Repeated ticks and quiet stretches take one row each. */
void story_timeline(FILE *out, const Replay *replay);

/* Prints positions, facings and the reason for each miss, for the ticks `first` to `last`. */
void story_closeup(FILE *out, const Replay *replay, int first, int last);

/* Prints the bots' output, faults and warnings for the ticks `first` to `last`. `first` may be
 * TICK_LOAD. */
void story_logs(FILE *out, const Replay *replay, int first, int last);
