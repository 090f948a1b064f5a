/* Plays one match: the engine, two sandboxed bots, and the replay of what they did. */
#pragma once

#include "model/match.h"

/* A bot that does not load forfeits at 0 ticks. NULL means that the host failed: the match is void.
 */
PlayedMatch *play_match(Sandbox *sandbox, const MatchPlan *plan, GError **error);

typedef struct {
    /* It may take its time: no bot is charged for that. False abandons the match. */
    bool (*before_tick)(void *context, const Workers *workers, int ticks_played);
    void *context;
} Watcher;

/* The same, with a watcher. A match that it abandons is NULL, with no error. */
PlayedMatch *play_match_watched(Sandbox *sandbox, const MatchPlan *plan, const Watcher *watcher,
                                GError **error);

/* Fails, with file, line and fix, if that side's bot did not load. */
bool played_match_check_loaded(const PlayedMatch *match, int side, GError **error);
