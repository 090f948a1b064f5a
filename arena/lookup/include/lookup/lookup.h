/* This folder resolves the arguments that a user types, such as BOT and MATCH, to bots, replays and
 * events. An argument can take several forms, such as a path, a URL, an id or a name. */
#pragma once

#include "fetch/fetch.h"
#include "ledger/open.h"
#include "model/event.h"
#include "model/match.h"
#include "model/submitted_bot.h"

typedef struct {
    LazyLedger *ledger; /* not opened for a path, a URL or an example */
    Access access;
} Lookup;

/* Loads the bot that `argument` names: a path, DIR@REV, a URL, an example or a submitted bot. */
Bot *lookup_bot(const Lookup *lookup, const char *argument, GError **error);

/* Returns true if lookup_bot would treat the argument as a URL. */
bool lookup_is_url(const char *argument);

/* Returns the newest event with that name, or else the event with that number. */
Event *lookup_event(Ledger *ledger, const char *argument, GError **error);

/* Returns the submitted bot with that id, URL or name. Nothing is fetched. */
SubmittedBot *lookup_submitted(Ledger *ledger, const char *argument, GError **error);

/* Returns the source hashes of all the versions of the bot that `argument` names. Sets `*id` to the
 * bot's id if it is a submitted bot, and otherwise to NULL. */
GPtrArray *lookup_hashes(const Lookup *lookup, const char *argument, char **id, GError **error);

/* Reads the replay that `argument` names: a file, a match id or a slug (an id with a suffix that
 * selects the bots' names). For an id or a slug, `*record` receives the ledger's record of the
 * match. `record` may be NULL. */
Replay *lookup_replay(LazyLedger *ledger, const char *argument, MatchRecord **record,
                      GError **error);

/* Call this before sharing a replay. It removes the tracebacks of each side whose code is marked as
 * private in the home's ledger. */
bool lookup_hide_private_code(LazyLedger *lazy, Replay *replay, GError **error);
