/* All that a page or an answer of the API is made from, and what both read from it. */
#pragma once

#include "ledger/matches.h"
#include "model/venue.h"
#include "pages/board.h"
#include "pages/past.h"
#include "present/public.h"
#include "replay/brand.h"

/* Which of a match's files there are. Each has those before it too. */
typedef enum { FILES_TO_WATCH, FILES_WITH_CARD, FILES_ALL } Files;

typedef struct {
    Ledger *ledger;
    const Board *board;
    const char *base_url; /* with no final slash; empty if it is not known */
    bool closed;          /* to repositories */
    const char *hosts;    /* that may be submitted from, as words */
    const json_t *fields; /* of the query, or of a POST's body; or NULL */
    Past *past;
    TryMode try_mode;
    bool takes_pastes, asks_entry_code;
    const char *public_url;   /* the base, if the operator gave it and not a visitor; or NULL */
    const char *consent_host; /* that a submitted bot.yaml must list; or NULL */
    Brand brand;              /* borrowed */
    double try_seconds;       /* for which one is kept */
    /* For a static site: the only matches that it has, newest first, and the same by their ids.
     * NULL on the server. */
    const GPtrArray *included;
    GHashTable *included_by_id;
    GHashTable *slugs;     /* gets those that its pages link to */
    GHashTable *files;     /* the Files of each, by its id */
    const char *entry_url; /* where a player enters a bot; or NULL */
    const Event
        *event; /* the one whose pages are being written, so that it is read once; or NULL */
} Visit;

static inline bool visit_is_live(const Visit *visit) {
    return !visit->included;
}

static inline bool visit_has_match(const Visit *visit, const char *id) {
    return visit_is_live(visit) || g_hash_table_contains(visit->included_by_id, id);
}

static inline Files visit_files(const Visit *visit, const char *id) {
    return visit->files ? GPOINTER_TO_INT(g_hash_table_lookup(visit->files, id)) : FILES_ALL;
}

/* NULL if it is missing or empty. */
const char *visit_field(const Visit *visit, const char *name);

/* NULL if there is none, or it is retired. */
SubmittedBot *visit_bot(const Visit *visit, const char *id);

/* The same, and NULL if it is withdrawn too. */
SubmittedBot *visit_ranked_bot(const Visit *visit, const char *id);

/* Of the ledger or of a try, by its id or slug. NULL if there is none here. */
MatchRecord *visit_match(const Visit *visit, const char *slug);

/* A match of the ledger under a venue's names. NULL if there is none here. */
MatchRecord *visit_match_at(const Visit *visit, const char *id, const Venue *venue);

/* What a link to the match ends with. A static site then writes that page. */
const char *visit_link(const Visit *visit, const MatchRecord *record);

/* Of MatchRecord: the newest that pass the filter and are here. */
GPtrArray *visit_matches(const Visit *visit, const MatchFilter *filter, guint limit);

/* As the public may see it, or NULL. If it had to be read, `owned` gets it too. */
const Event *visit_event(const Visit *visit, const char *id, Event **owned);

/* NULL unless that season has ended. */
SeasonStandings *visit_past_season(const Visit *visit, gint64 id, GError **error);

/* NULL until the board has it. */
const Standing *visit_standing(const Visit *visit, const SubmittedBot *bot);

/* A match's replay, as the public may see it. */
Replay *visit_replay(const Visit *visit, const MatchRecord *record, GError **error);

/* Takes over the job. */
JobOutcome visit_job(const Visit *visit, Job *job);
/* Its job is NULL if there is none. */
JobOutcome visit_find_job(const Visit *visit, const char *id);
void job_outcome_clear(JobOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobOutcome, job_outcome_clear)
