/* This folder formats results as JSON, terminal tables and spreadsheets, for the operator or for
 * the public. This header limits what the public sees: nothing about a retired bot, and no path on
 * the server.
 *
 * Pages and the API are made only from the functions whose names start with public_. They show a
 * field only if they list it or its table marks it PUBLIC, so a new field starts out private. */
#pragma once

#include "model/event.h"
#include "model/job.h"
#include "model/match.h"
#include "model/submitted_bot.h"
#include "present/bots.h"
#include "present/matches.h"
#include "present/standings.h"

/* Returns a side's public identity. The strings are borrowed from `side`. */
Identity public_identity(const MatchSide *side);

/* Returns a hash of what the public sees of a match's two bots. The hash changes when either bot is
 * renamed or retired. */
char *public_match_stamp(const MatchRecord *record);

/* Replaces the bots' names in a replay with the public names from `record`. Removes a retired bot's
 * prints and messages, and the tracebacks of private code. */
void public_redact_replay(Replay *replay, const MatchRecord *record);

/* Returns a replay that has only the bots, the seed and the result. No replay file is read. */
Replay *public_outline(const MatchRecord *record);

/* Redacts an entrant of an event or of a past season. It hides the operator's paths, or the whole
 * identity if `is_hidden` is true. */
void public_redact_identity(Identity *who, bool is_hidden);

/* Redacts an event's entry. A path or a URL that is not https:// is removed, both from `url` and
 * from the text of `problem`. If `is_hidden` is true, the entry also loses its identity,
 * `bot_name`, commit and any URL. */
void public_redact_entry(Entry *entry, bool is_hidden);

/* Returns a copy of the standings `models`, keeping only the models named in `declared`. `declared`
 * holds each bot's `llm` after redaction, so a model whose bots are all hidden is dropped. */
GArray *public_models(const GArray *models, const GPtrArray *declared);

/* A job and its results. */
typedef struct {
    Job *job;
    bool barred;                /* true if the job's repository or owner is retired */
    MatchRecord *match;         /* a challenge's match, or NULL */
    SubmittedBot *sides[SIDES]; /* a challenge's bots; NULL for a retired bot */
    SubmittedBot *bot; /* a finished submission's bot; NULL if there is none or it is retired */
    const Standing *standing;
    GPtrArray *best;   /* the best matches of the version that the job registered */
    GPtrArray *played; /* a try's matches (MatchRecord), in the order in which they ended */
} JobOutcome;

json_t *public_job_json(const JobOutcome *outcome);

/* public_event_json summarises an event. public_results_json also includes the entrants and the
 * standings, so it needs an event that was read in full and then redacted. */
json_t *public_event_json(const Event *event);
json_t *public_results_json(const Event *event);
