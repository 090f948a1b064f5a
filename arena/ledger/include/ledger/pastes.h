/* Bots that are entered by pasting: the pastes that wait to be entered, and the bots' keys. */
#pragma once

#include "ledger/ledger.h"
#include "model/paste.h"
#include "model/submitted_bot.h"

/* Returns the job's paste, or NULL once the job has registered its bot or has ended. */
Paste *ledger_find_paste(Ledger *ledger, const char *job_id);

/* Returns the bot with this key, which may be a retired bot. Returns NULL if there is none. */
SubmittedBot *ledger_bot_of_key(Ledger *ledger, const char *key);

/* Returns the id of the open job that will create a bot with this key, or NULL. */
char *ledger_job_of_key(Ledger *ledger, const char *key);

/* Returns the ids of the bots that ledger_ask_to_erase has marked and that are not yet erased. */
GPtrArray *ledger_bots_to_erase(Ledger *ledger);

/* Call the remaining functions inside a transaction. ledger_set_key replaces the bot's old key. */
void ledger_add_paste(Ledger *ledger, const char *job_id, const Paste *paste);
void ledger_set_key(Ledger *ledger, const char *bot_id, const char *key_hash);

/* Marks the bot to be erased. The bot is retired at once and permanently, and its key is
 * revoked. */
void ledger_ask_to_erase(Ledger *ledger, const char *bot_id);

/* Deletes the pastes that are waiting to change this bot. Their jobs then fail. */
void ledger_drop_pastes(Ledger *ledger, const char *bot_id);
