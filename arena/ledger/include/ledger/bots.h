/* Submitted bots in the ledger. */
#pragma once

#include "ledger/ledger.h"
#include "model/entrant.h"
#include "model/submitted_bot.h"

/* These two return NULL if there is no such bot. */
SubmittedBot *ledger_find_bot(Ledger *ledger, const char *id);
SubmittedBot *ledger_find_bot_at(Ledger *ledger, const char *repository, const char *branch);

/* These three return an array of SubmittedBot, with retired bots last. Names are compared without
 * regard to case. */
GPtrArray *ledger_bots_named(Ledger *ledger, const char *name);
GPtrArray *ledger_bots_of_repository(Ledger *ledger, const char *repository);
GPtrArray *ledger_list_bots(Ledger *ledger);

/* Returns an array of Entrant, with one for each distinct source on the ladder, ordered by source
 * id. */
GArray *ledger_list_entrants(Ledger *ledger);

/* Like ledger_list_entrants, but returns the entrants as they were when a season ended. */
GArray *ledger_past_entrants(Ledger *ledger, gint64 season);

/* These two return a bot's versions, as an array of Version or of source hashes. The current
 * version comes first, followed by the others, newest first. */
GPtrArray *ledger_list_versions(Ledger *ledger, const char *id);
GPtrArray *ledger_version_hashes(Ledger *ledger, const char *id);

/* Returns the set of the ids of all retired bots. */
GHashTable *ledger_retired_ids(Ledger *ledger);

/* Checks whether a retirement bars the bot `entering` from using this code. If so, returns the
 * retired bot that has the code, and otherwise NULL. `entering` is a bot's id, or NULL for a new
 * bot. */
SubmittedBot *ledger_retired_holder(Ledger *ledger, const char *hash, const char *entering);

/* Returns true if any of these is retired: the owner, the bot of this branch, or the bot of the
 * repository's default branch. `repository` and `branch` may be NULL. */
bool ledger_is_barred(Ledger *ledger, const char *owner, const char *repository,
                      const char *branch);

/* Counts the owner's bots that were submitted through the web and are on the ladder now. */
int ledger_count_web_bots(Ledger *ledger, const char *owner, bool only_default_branches);

/* Where a bot's code came from. */
typedef struct {
    const char *repository, *branch, *url, *owner, *commit;
    const char *ca_file; /* May be NULL. */
    bool from_web;
    const char *sender; /* A keyed hash of the sender's network address. May be NULL. */
} BotOrigin;

/* Every function below that writes must be called inside a transaction. ledger_put_bot adds a bot
 * for the origin's repository and branch, or updates the bot that they already have. */
SubmittedBot *ledger_put_bot(Ledger *ledger, const BotOrigin *origin, const Bot *bot);
void ledger_set_branch(Ledger *ledger, const char *id, const char *branch, bool is_default);

/* Takes the bot off the ladder until ledger_put_bot is called for it again. */
void ledger_withdraw_bot(Ledger *ledger, const char *id, const char *commit);
void ledger_retire_bot(Ledger *ledger, const char *id, bool retired);

/* Records the result of fetching a bot's repository again. `problem` is NULL on success. */
void ledger_note_refresh(Ledger *ledger, const char *id, const char *problem,
                         const char *broken_commit);

/* Marks a bot that was submitted through the web as submitted by the operator. The operator's
 * access token may then be used to refresh the bot. */
void ledger_adopt_bot(Ledger *ledger, const char *id);

/* Retires or restores an owner and all of the owner's bots. Returns the ids of those bots. */
GPtrArray *ledger_retire_owner(Ledger *ledger, const char *owner, bool retired);
/* Returns the bots that a roster has entered and still lists. Call ledger_mark_listed and
 * ledger_drop_bot inside a transaction. */
GPtrArray *ledger_listed_bots(Ledger *ledger);
void ledger_mark_listed(Ledger *ledger, const char *id);
void ledger_drop_bot(Ledger *ledger, const char *id);
