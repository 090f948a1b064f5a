/* How the ladder has changed, dressed for the templates. */
#pragma once

#include "model/history.h"
#include "pages/visit.h"

/* What templates/history.html shows of a bot. */
json_t *history_values(const Visit *visit, const SubmittedBot *bot);

/* Those of the week, for the front page. */
json_t *history_movers(const Visit *visit);

/* "rose from 7 to 3" */
char *history_tell_move(int old_rank, int rank);

/* Where a bot's fights against one that passed it are, from the arena's first page. */
char *history_fights_path(const Visit *visit, const char *bot, const char *passer);
