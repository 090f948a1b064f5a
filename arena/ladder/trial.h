/* The trial is a short match that a submitted bot must survive. */
#pragma once

#include "ledger/ledger.h"
#include "play/lanes.h"

typedef struct {
    gint64 own_us;
    char *forfeit; /* if the bot forfeited, its first fault and where it occurred; otherwise NULL */
} Trial;

static inline void trial_clear(Trial *trial) {
    g_free(trial->forfeit);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* Fails for a bot that does not load, or that faults on every tick. */
bool trial_play(Ledger *ledger, Lanes *lanes, const Bot *bot, Trial *trial, GError **error);
