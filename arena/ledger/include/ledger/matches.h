/* Matches in the ledger. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"
#include "model/venue.h"

/* Belongs inside a transaction. The replay must already be safely on disk: see ledger/archive.h. */
void ledger_record_match(Ledger *ledger, const PlayedMatch *match, MatchKind kind);

/* True if it has a match that a contest would count in place of playing this one. */
bool ledger_has_match(Ledger *ledger, const MatchPlan *plan);

/* The match with this id or slug, or with the only id that starts so. */
MatchRecord *ledger_find_match(Ledger *ledger, const char *id, GError **error);

MatchRecord *ledger_match_numbered(Ledger *ledger, gint64 number);

/* A part that is zero lets every match through. */
typedef struct {
    GPtrArray *hashes,
        *rival_hashes;   /* one side has one of the first, and the other of the second */
    const char *outcome; /* win, draw or loss, for the first side; without hashes, a draw or not */
    const char *kind;
    gint64 season; /* whose standings count it */
    gint64 event;
    gint64 before; /* a match's number */
    char *bot;     /* whose hashes the first are, if all of its versions are wanted */
    Venue venue;   /* which names the matches */
    Event *saved;  /* the venue's event, if the filter owns it */
} MatchFilter;

/* Of one submitted bot: with a season, the version that it counts, and otherwise all. */
void match_filter_set_bot(MatchFilter *filter, Ledger *ledger, const char *id);

/* Of one entry of the venue's event, against another or NOBODY in particular. */
void match_filter_set_entry(MatchFilter *filter, int entry, int rival);

void match_filter_clear(MatchFilter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MatchFilter, match_filter_clear)

/* Of MatchRecord, newest first. The count is of all, whatever `before` is. */
GPtrArray *ledger_list_matches(Ledger *ledger, const MatchFilter *filter, gint64 limit);
gint64 ledger_count_matches(Ledger *ledger, const MatchFilter *filter);

/* Of MatchRecord: the newest, among the last few thousand, that are not only an event's. */
GPtrArray *ledger_newest_ladder_matches(Ledger *ledger, int limit);

/* Of MatchRecord: a few of each pairing's recent matches that were won fairly and have a replay. */
GPtrArray *ledger_recent_wins(Ledger *ledger, int limit);

/* Of MatchRecord: a source's best match with a replay against each opponent, the best first. With a
 * bot's id, they are named as that bot's. */
GPtrArray *ledger_best_matches(Ledger *ledger, gint64 source, const char *bot, gint64 rule_set,
                               int limit);

/* The newest match in which this source faulted, or NULL. */
MatchRecord *ledger_newest_faulty_match(Ledger *ledger, gint64 source);

/* The source hashes of all that ever played under a name. */
GPtrArray *ledger_sources_named(Ledger *ledger, const char *name);
