/* What a BOT or a MATCH names, as a user writes one. */
#pragma once

#include "fetch/fetch.h"
#include "ledger/open.h"
#include "model/event.h"
#include "model/match.h"
#include "model/submitted_bot.h"

typedef struct {
    LazyLedger *ledger; /* a path, a URL or an example does without it */
    Access access;
} Lookup;

/* A path, DIR@REV, a URL, an example, or a submitted bot. */
Bot *lookup_bot(const Lookup *lookup, const char *argument, GError **error);

/* True for a BOT that lookup_bot takes for a URL. */
bool lookup_is_url(const char *argument);

/* The newest event of that name, or else the one with that number. */
Event *lookup_event(Ledger *ledger, const char *argument, GError **error);

/* The submitted bot that an id, an address or a name stands for. Nothing is fetched. */
SubmittedBot *lookup_submitted(Ledger *ledger, const char *argument, GError **error);

/* The source hashes of every version of a BOT that may have played. For a submitted bot, `id` is
 * set too. */
GPtrArray *lookup_hashes(const Lookup *lookup, const char *argument, char **id, GError **error);

/* A file, an id or a slug. For the last two, `record` gets the ledger's record, unless it is NULL.
 */
Replay *lookup_replay(LazyLedger *ledger, const char *argument, MatchRecord **record,
                      GError **error);

/* For a replay that is about to be shared. Drops the tracebacks of each side whose code the home
 * knows to be private. */
bool lookup_hide_private_code(LazyLedger *lazy, Replay *replay, GError **error);
