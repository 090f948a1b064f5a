/* Bots that were entered by pasting: what waits to be entered, and the keys to them. */
#pragma once

#include "ledger/ledger.h"
#include "model/paste.h"
#include "model/submitted_bot.h"

/* NULL once the job has its bot, or has ended. */
Paste *ledger_find_paste(Ledger *ledger, const char *job_id);

/* NULL if no bot has that key. It may be a retired one. */
SubmittedBot *ledger_bot_of_key(Ledger *ledger, const char *key);

/* The ids of those that ledger_ask_to_erase has left to be erased. */
GPtrArray *ledger_bots_to_erase(Ledger *ledger);

/* These belong inside a transaction. A bot's key ends the one that it had. */
void ledger_add_paste(Ledger *ledger, const char *job_id, const Paste *paste);
void ledger_set_key(Ledger *ledger, const char *bot_id, const char *key_hash);

/* Retires it at once, for good, and ends its key. */
void ledger_ask_to_erase(Ledger *ledger, const char *bot_id);

/* Those that wait to change this bot. Their jobs then fail. */
void ledger_drop_pastes(Ledger *ledger, const char *bot_id);
