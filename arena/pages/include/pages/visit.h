/* A Visit holds everything that is needed to build a page or an API response. The functions here
 * are the lookups that pages and the API share. */
#pragma once

#include "ledger/matches.h"
#include "model/venue.h"
#include "pages/board.h"
#include "pages/past.h"
#include "present/public.h"
#include "replay/brand.h"

/* Says which of a match's files are available. Each level includes the levels before it. */
typedef enum { FILES_TO_WATCH, FILES_WITH_CARD, FILES_ALL } Files;

typedef struct {
    Ledger *ledger;
    const Board *board;
    const char *base_url; /* with no final slash; empty if it is not known */
    bool closed;          /* true if repositories cannot be submitted */
    const char *hosts;    /* the hosts that bots may be submitted from, as text to display */
    const json_t *fields; /* the fields of the query or of a POST's body; may be NULL */
    Past *past;
    TryMode try_mode;
    bool takes_pastes, asks_entry_code;
    const char *public_url;   /* the base URL if it comes from the operator, otherwise NULL */
    const char *consent_host; /* the host that a submitted bot.yaml must list; may be NULL */
    Brand brand;              /* borrowed */
    double try_seconds;       /* how long a try is kept */
    /* The matches that a static site includes, newest first, and an index of them by id. Both are
     * NULL on the server. */
    const GPtrArray *included;
    GHashTable *included_by_id;
    GHashTable *slugs;     /* collects the slugs of the matches that the site's pages link to */
    GHashTable *files;     /* maps each match's id to its Files level */
    const char *entry_url; /* the URL at which a player enters a bot; may be NULL */
    const Event *event;    /* caches the event whose pages are being written; may be NULL */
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

/* Returns a field of the query or body, or NULL if the field is missing or empty. */
const char *visit_field(const Visit *visit, const char *name);

/* Returns NULL if the bot does not exist or is retired. */
SubmittedBot *visit_bot(const Visit *visit, const char *id);

/* Like visit_bot, but also returns NULL if the bot is withdrawn. */
SubmittedBot *visit_ranked_bot(const Visit *visit, const char *id);

/* Finds a match of the ledger or of a try, by its id or slug. Returns NULL if this server or site
 * does not have the match. */
MatchRecord *visit_match(const Visit *visit, const char *slug);

/* Like visit_match, but names the bots as they are known in `venue`. */
MatchRecord *visit_match_at(const Visit *visit, const char *id, const Venue *venue);

/* Returns the match's slug, which is the last part of its URL. For a static site, also records the
 * slug so that the linked page gets written. */
const char *visit_link(const Visit *visit, const MatchRecord *record);

/* Returns an array of MatchRecord: the newest matches on this server or site that pass the
 * filter. */
GPtrArray *visit_matches(const Visit *visit, const MatchFilter *filter, guint limit);

/* Returns an event redacted for the public, or NULL. If the event had to be read from the ledger,
 * it is also stored in `*owned`, which the caller must free. */
const Event *visit_event(const Visit *visit, const char *id, Event **owned);

/* Returns NULL unless the season has ended. */
SeasonStandings *visit_past_season(const Visit *visit, gint64 id, GError **error);

/* Returns NULL if the bot is withdrawn, or is not on the board yet. */
const Standing *visit_standing(const Visit *visit, const SubmittedBot *bot);

/* A match's replay, as the public may see it. */
Replay *visit_replay(const Visit *visit, const MatchRecord *record, GError **error);

/* Gathers a job's results. Takes ownership of the job. */
JobOutcome visit_job(const Visit *visit, Job *job);
/* The outcome's `job` is NULL if no job has that id. */
JobOutcome visit_find_job(const Visit *visit, const char *id);
void job_outcome_clear(JobOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobOutcome, job_outcome_clear)
