/* Finds a bot's mistakes by playing it. */
#pragma once

#include "bots/bot.h"
#include "ledger/row.h"
#include "sandbox/workers.h"

/* Gives `name`, `ok`, `calls`, `slowest_call_ms` and `findings`: each with a `level` of error or
 * warning, a `cause`, `where`, `message` and `count`. Fails only if the host does. */
json_t *check_bot(Sandbox *sandbox, const Bot *bot, const Rules *rules, bool portable,
                  GError **error);

/* One line for each finding, as a compiler would give them. */
void check_describe(GString *out, const json_t *report);
