/* A provisional rank for a new version, from a few of the matches that the ladder would play
 * anyway. */
#pragma once

#include "ledger/ledger.h"
#include "model/standing.h"
#include "play/lanes.h"

typedef struct {
    const char *bot_id;
    GPtrArray *notices;
    const SlowListener *listener; /* optional */
    /* Optional: told once the bot has its rank, which may be before a slow opponent's match ends.
     */
    void (*placed)(void *context);
    void *context;
    void (*progressed)(void *context, gint64 played, gint64 planned); /* optional */
    bool meets_examples; /* unranked, if it is alone on the ladder */
} PlacingPlan;

typedef struct {
    gint64 played;
    GArray *standings;        /* of the whole ladder */
    const Standing *standing; /* the bot's, among them */
    GPtrArray *best;          /* of MatchRecord */
} Placement;

void placement_clear(Placement *placement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Placement, placement_clear)

/* It does not wait for opponents that are slower than the bot, unless most are and by little: the
 * next tournament plays those. */
bool place_bot(Ledger *ledger, Lanes *lanes, const PlacingPlan *plan, Placement *placement,
               GError **error);
