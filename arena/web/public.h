/* What of the ledger the public may see: nothing of a retired bot, and no path on the server. */
#pragma once

#include "ledger/matches.h"

#include "model/event.h"
#include "present/standings.h"
#include "web/board.h"
#define HIDDEN_NAME "a retired bot"

/* A match as the API gives it; its `replay` is a path on the site. */
json_t *public_match(const Ledger *ledger, const json_t *row);
json_t *public_matches(const Ledger *ledger, const json_t *rows);

/* A match's replay; or one with only its bots, seed and result, which needs no file. */
Replay *public_replay(const Ledger *ledger, const json_t *row, GError **error);
Replay *public_outline(const json_t *row);

/* Tells apart the ways in which a match may be shown: it changes when one of its bots is retired.
 */
int public_hidden_sides(const json_t *row);

/* A bot with its standing, or NULL if it is retired. */
json_t *public_bot(const json_t *row, const Board *board);

/* A job, with its bot and best matches, or its match, once it has them. */
json_t *public_job(Ledger *ledger, const json_t *row, const Board *board);

/* An event's saved report. */
json_t *public_event(const Event *saved, const Board *board);
