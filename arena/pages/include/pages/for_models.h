/* The arena in plain text, for a model to act on. Other players' words are left out, but for their
 * names, which are quoted. */
#pragma once

#include "pages/visit.h"

char *for_models_rules(const Visit *visit);

/* A job that is still open needs no ledger. */
char *for_models_job(const Visit *visit, const JobOutcome *outcome);
char *for_models_private_link(const Visit *visit, const char *key);
char *for_models_leaderboard(const Visit *visit, int page);

/* It changes the replay. Only `own_side`, which may be NO_SIDE, keeps its prints. With a first tick
 * of 0 or more, it is a close-up from there. */
char *for_models_fight(const Visit *visit, const MatchRecord *record, Replay *replay, int own_side,
                       int first);
