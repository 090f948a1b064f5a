/* Matches in the ledger. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"
#include "model/venue.h"

/* Call this inside a transaction. The replay must already be safely on disk: see
 * ledger/archive.h. */
void ledger_record_match(Ledger *ledger, const PlayedMatch *match, MatchKind kind);

/* Returns true if the ledger already has a result that a contest would reuse instead of playing
 * `plan`. */
bool ledger_has_match(Ledger *ledger, const MatchPlan *plan);

/* Returns the match with this id or slug. A prefix of an id is accepted if it fits only one
 * match. */
MatchRecord *ledger_find_match(Ledger *ledger, const char *id, GError **error);

MatchRecord *ledger_match_numbered(Ledger *ledger, gint64 number);

/* Selects matches. A field that is 0 or NULL does not filter anything out. */
typedef struct {
    /* One side's source hash must be in `hashes`, and the other side's in `rival_hashes`. */
    GPtrArray *hashes, *rival_hashes;
    /* "win", "draw" or "loss", for the side in `hashes`. Without `hashes`, "win" and "loss" both
     * select every match that was not a draw. */
    const char *outcome;
    const char *kind;
    gint64 season; /* Selects the matches that count towards this season's standings. */
    gint64 event;
    gint64 before; /* Selects the matches with a lower number than this. */
    /* The id of the bot that `hashes` belong to, if all of its versions are wanted. */
    char *bot;
    Venue venue;  /* Decides the names of the sides in the listed matches. */
    Event *saved; /* the venue's event, if the filter owns it */
} MatchFilter;

/* Restricts the filter to one submitted bot. If the filter has a season, it selects only the
 * version that is ranked in that season. Otherwise it selects all of the bot's versions. */
void match_filter_set_bot(MatchFilter *filter, Ledger *ledger, const char *id);

/* Restricts the filter to the matches of one entry of the venue's event against the entry `rival`.
 * Pass NOBODY for any rival. */
void match_filter_set_entry(MatchFilter *filter, int entry, int rival);

void match_filter_clear(MatchFilter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MatchFilter, match_filter_clear)

/* Returns an array of MatchRecord, newest first. ledger_count_matches ignores the filter's
 * `before`. */
GPtrArray *ledger_list_matches(Ledger *ledger, const MatchFilter *filter, gint64 limit);
gint64 ledger_count_matches(Ledger *ledger, const MatchFilter *filter);

/* Returns the newest matches as an array of MatchRecord. Matches that were played for an event are
 * left out, unless they also count towards the ladder. Only the last few thousand matches are
 * searched. */
GPtrArray *ledger_newest_ladder_matches(Ledger *ledger, int limit);

/* Returns an array of MatchRecord with a few recent wins from each pairing. Forfeits and matches
 * without a replay are left out. */
GPtrArray *ledger_recent_wins(Ledger *ledger, int limit);

/* Returns an array of MatchRecord, best first: the source's best match against each opponent, among
 * the matches that have a replay. If `bot` is not NULL, the source's side is named after the bot
 * with that id. */
GPtrArray *ledger_best_matches(Ledger *ledger, gint64 source, const char *bot, gint64 rule_set,
                               int limit);

/* Returns the newest match in which this source faulted, or NULL. */
MatchRecord *ledger_newest_faulty_match(Ledger *ledger, gint64 source);

/* Returns the hashes of all the sources that ever played under this name. */
GPtrArray *ledger_sources_named(Ledger *ledger, const char *name);
