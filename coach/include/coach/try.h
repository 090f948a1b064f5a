/* In a try, a bot is extracted from a pasted answer, is checked, and then plays some opponents
 * within a time budget. A lane plays one match at a time, and a host may run several lanes. The
 * server and the browser both make these calls, so they choose the same matches:
 *
 *     Try *try = try_new(...);
 *     check try->answer.code, and try_take_check(...);
 *     try_plan(...);
 *     on each lane: while ((index = try_next(try, index)) != TRY_NONE) { play; try_score(...); }
 *     try_finish(try);
 *
 * try_next may return TRY_NONE only because running matches have reserved the remaining time. So
 * once all lanes have stopped, the host starts them again, until no lane gets a match. */
#pragma once

#include "coach/check.h"

enum {
    TRY_EXAMPLE_SEEDS = 2, /* always the same seeds, so that a player can compare two tries */
    TRY_OWN_SECONDS = 8,   /* no match starts once all bots together have thought this long */
    TRY_SECONDS = 30,
    TRY_NONE = -1,
};

typedef struct {
    bool started;
    double seconds; /* the thinking time of both sides together */
} TryMatch;

typedef struct {
    Rules rules;
    Answer answer;
    CheckFinding *findings; /* a list */
    double slowest_seconds; /* the longest match so far; at first, an estimate from the check */
    double own_seconds, opponents_seconds;
    Scale scale;       /* before try_plan, the host adds steps here if the opponents are a scale */
    Scorecard *card;   /* NULL until try_plan */
    TryMatch *matches; /* in the scorecard's order */
    /* Both are set by try_finish. `notice` says why matches were skipped, or is NULL if none
     * were. */
    char *report, *notice;
} Try;

/* `text` is a model's answer or, if `verbatim` is set, bot.py itself. If the answer has no usable
 * code, an error is added to the try's findings. */
Try *try_new(const Rules *rules, const char *text, bool verbatim);
void try_free(Try *try);

/* Takes ownership of the report. Returns true if the bot loads, and so can play. */
bool try_take_check(Try *try, CheckReport *report);

/* Takes ownership of `opponents`, and returns the number of matches. `are_default` means that the
 * player chose no opponents. */
int try_plan(Try *try, const char *name, char **opponents, bool are_default);

/* Chooses the next match to play, marks it as started, and returns its index in the scorecard.
 * `previous` is the index of the lane's last match, or TRY_NONE. */
int try_next(Try *try, int previous);

/* `own_us` is each side's thinking time. The scorecard may take ownership of the replay. */
void try_score(Try *try, int index, Replay **replay, const int64_t own_us[SIDES]);

void try_finish(Try *try);

/* Returns scale_rating_json() for the matches so far, or NULL unless the try plays a scale. */
char *try_rating_json(const Try *try);
