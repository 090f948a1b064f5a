/* Submitted bots in the ledger. */
#pragma once

#include "ledger/ledger.h"
#include "model/entrant.h"
#include "model/submitted_bot.h"

/* NULL if there is none. */
SubmittedBot *ledger_find_bot(Ledger *ledger, const char *id);
SubmittedBot *ledger_find_bot_at(Ledger *ledger, const char *repository, const char *branch);

/* Of SubmittedBot, with the retired last. A name matches in any letter case. */
GPtrArray *ledger_bots_named(Ledger *ledger, const char *name);
GPtrArray *ledger_bots_of_repository(Ledger *ledger, const char *repository);
GPtrArray *ledger_list_bots(Ledger *ledger);

/* Of Entrant: one for each distinct source on the ladder, in order of source. */
GArray *ledger_list_entrants(Ledger *ledger);

/* The same, as they were when a season ended. */
GArray *ledger_past_entrants(Ledger *ledger, gint64 season);

/* Of Version, or of their source hashes: the current one, and then the newest first. */
GPtrArray *ledger_list_versions(Ledger *ledger, const char *id);
GPtrArray *ledger_version_hashes(Ledger *ledger, const char *id);

/* As a set. */
GHashTable *ledger_retired_ids(Ledger *ledger);

/* The retired bot whose code this is, if that keeps out the bot `entering`, which is NULL for a new
 * one. */
SubmittedBot *ledger_retired_holder(Ledger *ledger, const char *hash, const char *entering);

/* True if the owner is retired, or the bot of that branch, or of the repository's default one. The
 * repository and the branch may be NULL. */
bool ledger_is_barred(Ledger *ledger, const char *owner, const char *repository,
                      const char *branch);

/* Of those on the ladder. */
int ledger_count_web_bots(Ledger *ledger, const char *owner, bool only_default_branches);

/* Where a bot's code came from. */
typedef struct {
    const char *repository, *branch, *url, *owner, *commit;
    const char *ca_file; /* or NULL */
    bool from_web;
    const char *sender; /* a keyed hash of the address that sent it, or NULL */
} BotOrigin;

/* The rest belong inside a transaction. This one adds or updates the bot of that branch. */
SubmittedBot *ledger_put_bot(Ledger *ledger, const BotOrigin *origin, const Bot *bot);
void ledger_set_branch(Ledger *ledger, const char *id, const char *branch, bool is_default);

/* Until it is put again. */
void ledger_withdraw_bot(Ledger *ledger, const char *id, const char *commit);
void ledger_retire_bot(Ledger *ledger, const char *id, bool retired);

/* `problem` is NULL for a refresh that worked. */
void ledger_note_refresh(Ledger *ledger, const char *id, const char *problem,
                         const char *broken_commit);

/* Makes a bot from the web the operator's own entry, which may then be refreshed with a token. */
void ledger_adopt_bot(Ledger *ledger, const char *id);

/* Gives the ids of the owner's bots. */
GPtrArray *ledger_retire_owner(Ledger *ledger, const char *owner, bool retired);
/* The bots that a roster has entered and still lists. Marking and dropping one are writes. */
GPtrArray *ledger_listed_bots(Ledger *ledger);
void ledger_mark_listed(Ledger *ledger, const char *id);
void ledger_drop_bot(Ledger *ledger, const char *id);
