/* One version of a bot, as it takes part in the ladder or an event. */
#pragma once

#include "model/bot.h"
#include "model/identity.h"

typedef struct {
    Identity who;
    gint64 source;  /* its code's number in the ledger */
    gint64 cost_us; /* its own time for a match */
    int tier;       /* the tier of that, which lanes read and change while they play */
    Bot *bot;       /* on the ladder, NULL until it has to play */
    GArray *twins;  /* of Identity: the other bots with this code; or NULL */
} Entrant;

/* The model_key that some code counts for: on the ladder, that of its first bot. NULL if twins in
 * an event claim different models. */
char *undisputed_model(const Identity *who, const GArray *twins);

/* An array of Entrant that clears them. */
GArray *entrants_new(void);
