/* Describes the arena in plain text, for a language model to act on. Text written by other players
 * is left out, except for names, which are quoted. */
#pragma once

#include "pages/visit.h"

char *for_models_rules(const Visit *visit);

/* The visit needs no ledger if the job has not finished. */
char *for_models_job(const Visit *visit, const JobOutcome *outcome);
char *for_models_private_link(const Visit *visit, const char *key);
char *for_models_leaderboard(const Visit *visit, int page);

/* Describes a match, and modifies `replay` in doing so. Only `own_side`, which may be NO_SIDE,
 * keeps its printed output. If `first` is 0 or more, the text is a close-up that starts at that
 * tick. */
char *for_models_fight(const Visit *visit, const MatchRecord *record, Replay *replay, int own_side,
                       int first);
