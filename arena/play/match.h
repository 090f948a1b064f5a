/* Plays one match: the engine, two sandboxed bots, and the replay of what they did. */
#pragma once

#include "bots/bot.h"
#include "replay/replay.h"
#include "sandbox/workers.h"

/* All that decides a match. It borrows the bots and the rules. */
typedef struct {
    const Bot *bots[SIDES];
    const Rules *rules;
    gint64 seed;
    gint64 tag;  /* for whoever asked for the match */
    bool counts; /* a contest may count it, so lanes give it a second try: see rematch.h */
} MatchPlan;

typedef struct {
    MatchPlan plan;
    Result result;
    Replay *replay; /* may be freed once it is stored */
    Usage usage[SIDES];
    const char *sandbox, *python; /* interned */
    /* Set once the replay is stored. The path is relative to the home. */
    char *id, *replay_path;
    gint64 replay_bytes;
} PlayedMatch;

/* A bot that does not load forfeits at 0 ticks. NULL means that the host failed: the match is void.
 */
PlayedMatch *play_match(Sandbox *sandbox, const MatchPlan *plan, GError **error);

typedef struct {
    /* It may take its time: no bot is charged for that. */
    void (*before_tick)(void *context, const Workers *workers, int ticks_played);
    void *context;
} Watcher;

/* The same, with a watcher. */
PlayedMatch *play_match_watched(Sandbox *sandbox, const MatchPlan *plan, const Watcher *watcher,
                                GError **error);

void played_match_free(PlayedMatch *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlayedMatch, played_match_free)

/* Fails, with file, line and fix, if that side's bot did not load. */
bool played_match_check_loaded(const PlayedMatch *match, int side, GError **error);
