/* Submitted bots in the ledger. A bot's row has the columns of the view bot_rows. */
#pragma once

#include "fetch/fetch.h"
#include "ledger/ledger.h"
#include "ledger/row.h"
#include "ledger/sources.h"
#include "model/entrant.h"

/* NULL if there is none. */
json_t *ledger_find_bot(Ledger *ledger, const char *id);
json_t *ledger_find_bot_at(Ledger *ledger, const char *repository, const char *branch);

/* Whatever the letter case; the retired come last. */
json_t *ledger_bots_named(Ledger *ledger, const char *name);
json_t *ledger_bots_of_repository(Ledger *ledger, const char *repository);
json_t *ledger_list_bots(Ledger *ledger);

/* One bot for each distinct current source that is not retired, in order of source. */
GArray *ledger_list_entrants(Ledger *ledger);

/* Newest first. */
json_t *ledger_list_versions(Ledger *ledger, const char *id);
json_t *ledger_version_hashes(Ledger *ledger, const char *id);

/* An object whose keys are the ids, names and source hashes of the retired bots. */
GHashTable *ledger_retired_keys(Ledger *ledger);

/* True if the owner, or any bot of the repository, is retired. */
bool ledger_is_barred(Ledger *ledger, const Address *address);
int ledger_count_web_bots(Ledger *ledger, const char *owner);

/* These belong inside a transaction. The first gives the bot's row, and the last the ids and names.
 */
json_t *ledger_put_bot(Ledger *ledger, const FetchRequest *request, const Fetched *fetched,
                       bool from_web);
void ledger_retire_bot(Ledger *ledger, const char *id, bool retired);
/* Makes a bot from the web the operator's own entry, which may then be refreshed with a token. */
void ledger_adopt_bot(Ledger *ledger, const char *id);
json_t *ledger_retire_owner(Ledger *ledger, const char *owner, bool retired);

/* A row as commands print it. */
json_t *bot_row_json(const json_t *row);
