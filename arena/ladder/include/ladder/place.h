/* Gives a bot's new version a provisional rank, by playing a few of the matches that the next
 * tournament would play anyway. */
#pragma once

#include "ledger/ledger.h"
#include "model/standing.h"
#include "play/lanes.h"

typedef struct {
    const char *bot_id;
    GPtrArray *notices;
    const SlowListener *listener; /* optional */
    /* Optional. Called once the bot has its rank, which may be before a match against a slow
     * opponent has ended. */
    void (*placed)(void *context);
    void *context;
    void (*progressed)(void *context, gint64 played, gint64 planned); /* optional */
    /* if the bot is alone on the ladder, play unrated matches against examples */
    bool meets_examples;
} PlacingPlan;

typedef struct {
    gint64 played;
    GArray *standings;        /* the standings of the whole ladder */
    const Standing *standing; /* the bot's own element of `standings` */
    GPtrArray *best;          /* the bot's best matches, as an array of MatchRecord */
} Placement;

void placement_clear(Placement *placement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Placement, placement_clear)

/* Plays the bot's placement matches. Opponents in a slower tier than the bot are left for the next
 * tournament. However, if most of the ladder's bots are slower than tier 0, even a tier 0 bot plays
 * opponents in tier 1. */
bool place_bot(Ledger *ledger, Lanes *lanes, const PlacingPlan *plan, Placement *placement,
               GError **error);
