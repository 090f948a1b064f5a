/* All that a page or an answer of the API is made from, and what both read from it. */
#pragma once

#include "pages/board.h"
#include "present/public.h"

typedef struct {
    Ledger *ledger;
    const Board *board;
    const char *base_url; /* with no final slash; empty if it is not known */
    bool closed;
    const char *hosts; /* that may be submitted from, as words */
    /* For a static site: the only matches that it has, newest first. NULL on the server. */
    const GPtrArray *included;
} Visit;

/* NULL if there is none, or it is retired. */
SubmittedBot *visit_bot(const Visit *visit, const char *id);

/* NULL until the board has it. */
const Standing *visit_standing(const Visit *visit, const SubmittedBot *bot);

/* A match's replay, as the public may see it. */
Replay *visit_replay(const Visit *visit, const MatchRecord *record, GError **error);

/* Takes over the job. */
JobOutcome visit_job(const Visit *visit, Job *job);
void job_outcome_clear(JobOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobOutcome, job_outcome_clear)
