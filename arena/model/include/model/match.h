/* A match in its three states: planned, played, and recorded in the ledger. */
#pragma once

#include "model/bot.h"
#include "model/column.h"
#include "model/identity.h"
#include "replay/file.h"
#include "sandbox/workers.h"

/* Everything that determines the course of a match. The bots and the rules are borrowed. */
typedef struct {
    const Bot *bots[SIDES];
    const Rules *rules;
    gint64 seed;
    gint64 tag; /* Free for the use of the code that asked for the match. */
    /* Set when the result may count towards ratings. The match may then be played again if a bot
     * exceeded its time limit. */
    bool counts;
    RandomSeeds random_seeds;
    /* Optional: each side's remaining thinking time, in microseconds. Several matches may share one
     * budget. The lane subtracts the time of each tick, and abandons the match when a budget runs
     * out. */
    _Atomic gint64 *budgets[SIDES];
} MatchPlan;

/* Seeds each bot's `random` module from the arena's secret, both source hashes, the seed and the
 * side. A bot then cannot work out its opponent's random numbers, and any change to its code
 * produces new numbers. */
void match_plan_seed_secretly(MatchPlan *plan, const char *secret);

/* Returns what seeded the bots' `random` module: SEEDED_BY_SECRET, as the ladder requires, or
 * SEEDED_BY_SEED (the match's seed), as an event requires. Returns NULL if neither bot uses
 * `random`. Both the ladder and events can then use the match's result. */
const char *match_plan_seeded_by(const MatchPlan *plan);
#define SEEDED_BY_SECRET "secret"
#define SEEDED_BY_SEED "seed"

typedef struct {
    MatchPlan plan;
    Result result;
    Replay *replay; /* may be freed once it is stored */
    Usage usage[SIDES];
    const char *sandbox, *python; /* interned */
    /* Set once the replay is stored. The path is relative to the home. */
    char *id, *replay_path;
    gint64 replay_bytes;
} PlayedMatch;

void played_match_free(PlayedMatch *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlayedMatch, played_match_free)

/* Returns an empty array that frees the matches that are added to it. Elements may be NULL. */
GPtrArray *played_matches_new(void);

/* What a match was first played for. */
typedef enum {
    KIND_SINGLE,
    KIND_LADDER,
    KIND_EVENT,
    KIND_CHALLENGE,
    KIND_TRY,
    KIND_COUNT
} MatchKind;

extern const char *const KIND_NAMES[KIND_COUNT];

typedef struct {
    Identity who; /* The bot's names when the match was played, or the names that a venue uses. */
    gint64 source;
    /* The names that the public sees now. The name is NULL if the bot is hidden. */
    Identity shown;
    bool muted;      /* Set when the side's prints and messages come from a retired bot. */
    bool is_private; /* Set when the code is not public, so no traceback may quote it. */
    Usage usage;
} MatchSide;

typedef struct {
    gint64 number; /* from 1, without gaps */
    char *id;
    /* The id plus a suffix that identifies a venue. Set only when that venue shows the sides under
     * other names than the default ones. */
    char *slug;
    gint64 played_at;
    MatchKind kind;
    int engine_revision;
    gint64 rule_set, seed;
    char *seeded_by; /* see match_plan_seeded_by */
    char *sandbox;
    char *python; /* NULL if it was not recorded */
    Result result;
    char *replay; /* relative to the home; NULL once it is pruned */
    gint64 replay_bytes;
    MatchSide sides[SIDES];
    int tried_side; /* in a try's match, the side of the pasted bot */
    /* The numbers of the seasons that include the match, separated by commas. May be NULL. */
    char *seasons;
    /* An array of Event: the events that include the match. Of several events with the same name,
     * only the newest is listed. May be NULL. */
    GPtrArray *events;
} MatchRecord;

/* The columns in which the arena's ledger and the tries' ledger store a MatchRecord. */
extern const Column MATCH_COLUMNS[];

/* Creates the record of a match whose replay is already stored. The numbers that the ledger assigns
 * (for the match, its rule set and its sources) are still 0. */
MatchRecord *match_record_new(const PlayedMatch *match, MatchKind kind);
void match_record_free(MatchRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MatchRecord, match_record_free)

/* Returns the match's slug, or its id if it has none. Looking that text up gives the same match,
 * with the same names for its sides. */
static inline const char *match_record_slug(const MatchRecord *record) {
    return record->slug ? record->slug : record->id;
}

/* Returns true if the match was played for an event and counts towards no season. */
static inline bool match_record_is_only_events(const MatchRecord *record) {
    return record->kind == KIND_EVENT && !record->seasons;
}

bool match_record_in_season(const MatchRecord *record, gint64 season);

/* Returns the latest season that the match counts towards, or 0. */
gint64 match_record_last_season(const MatchRecord *record);
