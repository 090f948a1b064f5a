/* One version of a bot, as it takes part in the ladder or an event. */
#pragma once

#include "model/bot.h"
#include "model/identity.h"

typedef struct {
    Identity who;
    gint64 source;  /* The id of the bot's source in the ledger. */
    gint64 cost_us; /* The time that this bot takes in one match. */
    int tier;       /* The tier of `cost_us`. Lanes read and update it during matches. */
    Bot *bot;       /* On the ladder, this is NULL until the bot has to play. */
    GArray *twins;  /* An array of Identity: the other bots with the same code. May be NULL. */
} Entrant;

/* Returns the model_key of the language model that is credited with this code. On the ladder, that
 * is the model of the first bot with the code. Returns NULL if twins (bots with the same code) in
 * an event claim different models. */
char *undisputed_model(const Identity *who, const GArray *twins);

/* Returns an empty array of Entrant that clears its elements. */
GArray *entrants_new(void);
