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
} Fixture;

typedef struct {
    Fixture fixture;
    Result result;
    Replay *replay; /* may be freed once it is stored */
    Usage usage[SIDES];
    const char *sandbox, *python; /* interned */
    /* Set once the replay is stored. The path is relative to the home. */
    char *id, *replay_path;
    gint64 replay_bytes;
} Fight;

/* A bot that does not load forfeits at 0 ticks. NULL means that the host failed: the match is void.
 */
Fight *fight_play(Sandbox *sandbox, const Fixture *fixture, GError **error);

typedef struct {
    /* It may take its time: no bot is charged for that. */
    void (*before_tick)(void *context, const Workers *workers, int ticks_played);
    void *context;
} Watcher;

/* The same, with a watcher. */
Fight *fight_watch(Sandbox *sandbox, const Fixture *fixture, const Watcher *watcher,
                   GError **error);

void fight_free(Fight *fight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fight, fight_free)

/* Fails, with file, line and fix, if that side's bot did not load. */
bool fight_check_loaded(const Fight *fight, int side, GError **error);
