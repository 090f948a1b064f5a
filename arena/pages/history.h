/* The history of the ladder, as values for the templates. */
#pragma once

#include "model/history.h"
#include "pages/visit.h"

/* Returns the values that templates/history.html shows for a bot. */
json_t *history_values(const Visit *visit, const SubmittedBot *bot);

/* Returns the bots whose rank changed in the last week, for the front page. */
json_t *history_movers(const Visit *visit);

/* Describes a change of rank, such as "rose from rank 7 to 3". A rank of 0 means unranked. */
char *history_tell_move(int old_rank, int rank);

/* Returns the latest match that `bot` lost to `passer`, a bot that overtook it. If there is no such
 * loss, returns their latest match, or NULL if they never met. */
MatchRecord *history_meeting(const Visit *visit, const char *bot, const char *passer);
