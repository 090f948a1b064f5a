/* Describes the arena in plain text, for a language model to act on. Text written by other players
 * is left out, except for names, which are quoted. */
#pragma once

#include "pages/visit.h"

char *for_models_rules(const Visit *visit);

/* Describes a job's state or result. If the job has not finished, `visit->ledger` may be NULL. */
char *for_models_job(const Visit *visit, const JobOutcome *outcome);
char *for_models_private_link(const Visit *visit, const char *key);
char *for_models_leaderboard(const Visit *visit, int page);

/* Describes a match, and modifies `replay` in doing so. What the bots printed is left out, except
 * for the bot on `own_side`, which may be NO_SIDE. If `first` is 0 or more, the text details the
 * few ticks from tick `first` onwards, in place of the whole match's timeline. */
char *for_models_fight(const Visit *visit, const MatchRecord *record, Replay *replay, int own_side,
                       int first);
