/* Plays one match: the engine, two sandboxed bots, and the replay of what they did. */
#pragma once

#include "model/match.h"

/* A bot that does not load forfeits at 0 ticks. Returns NULL if the host failed, in which case the
 * match is void. */
PlayedMatch *play_match(Sandbox *sandbox, const MatchPlan *plan, GError **error);

typedef struct {
    /* May take any amount of time, which is not charged to either bot. Returning false abandons the
     * match. */
    bool (*before_tick)(void *context, const Workers *workers, int ticks_played);
    void *context;
} Watcher;

/* Like play_match, with a watcher. Returns NULL with no error if the watcher abandons the match. */
PlayedMatch *play_match_watched(Sandbox *sandbox, const MatchPlan *plan, const Watcher *watcher,
                                GError **error);

/* Fails if that side's bot did not load. The error message has the file, the line and how to fix
 * it. */
bool played_match_check_loaded(const PlayedMatch *match, int side, GError **error);
