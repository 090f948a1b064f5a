/* What the public may see: nothing of a retired bot, and no path on the server.
 *
 * Pages and the API are made only from the functions whose names start with public_. They show a
 * field only if it is listed here or marked PUBLIC in its table, so a new field starts out private.
 */
#pragma once

#include "model/event.h"
#include "model/job.h"
#include "model/match.h"
#include "model/submitted_bot.h"
#include "present/bots.h"
#include "present/matches.h"
#include "present/standings.h"

/* It borrows from the side. */
Identity public_identity(const MatchSide *side);

/* Tells apart the ways in which a match may be shown: it changes when one of its bots is renamed or
 * retired. */
char *public_match_stamp(const MatchRecord *record);

/* Gives a replay the public names of its record, and drops a retired bot's words. */
void public_redact_replay(Replay *replay, const MatchRecord *record);

/* A replay with only the bots, seed and result, which needs no file. */
Replay *public_outline(const MatchRecord *record);

/* For an entrant of an event or a past season: hides the operator's paths, or all of it. */
void public_redact_identity(Identity *who, bool is_hidden);

/* It keeps a URL, and the problem that quotes it, only if that is on the web. A hidden entry keeps
 * no `bot_name`. */
void public_redact_entry(Entry *entry, bool is_hidden);

/* A copy of the models that are still named once their bots are redacted. It takes those bots'
 * `llm`. */
GArray *public_models(const GArray *models, const GPtrArray *declared);

/* A job, and what it has made. */
typedef struct {
    Job *job;
    bool barred;                /* its repository or owner is retired */
    MatchRecord *match;         /* a challenge's; or NULL */
    SubmittedBot *sides[SIDES]; /* a challenge's; NULL for one that is retired */
    SubmittedBot *bot; /* a submission's, once it is done and unless it is retired; or NULL */
    const Standing *standing;
    GPtrArray *best;   /* the best matches of the version that it registered */
    GPtrArray *played; /* of MatchRecord: a try's matches, in the order that they ended */
} JobOutcome;

json_t *public_job_json(const JobOutcome *outcome);

/* The second is for an event that has been read whole and redacted, and adds its entrants. */
json_t *public_event_json(const Event *event);
json_t *public_results_json(const Event *event);
