/* A match in its three states: planned, played, and recorded in the ledger. */
#pragma once

#include "model/bot.h"
#include "model/column.h"
#include "model/identity.h"
#include "replay/file.h"
#include "sandbox/workers.h"

/* All that decides a match. It borrows the bots and the rules. */
typedef struct {
    const Bot *bots[SIDES];
    const Rules *rules;
    gint64 seed;
    gint64 tag;  /* for whoever asked for the match */
    bool counts; /* a contest may count it, so a late bot gets a second try */
    RandomSeeds random_seeds;
} MatchPlan;

/* Seeds each bot's `random` from the arena's secret, both source hashes, the seed and the side. A
 * bot then cannot work out its opponent's numbers, and a change to its code draws new ones. */
void match_plan_seed_secretly(MatchPlan *plan, const char *secret);

/* What seeded the bots' `random`. The ladder counts only secret seeds, and an event only the
 * match's seed. NULL if neither bot uses `random`, so that both can count the match. */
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

/* An array that frees its matches, and may have gaps. */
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
    Identity who; /* as it was called then, or as a venue calls it */
    gint64 source;
    Identity shown;  /* as the public knows it now; it has no name if it is hidden */
    bool muted;      /* its prints and messages are those of a retired bot */
    bool is_private; /* its code is not public, so no traceback may quote it */
    Usage usage;
} MatchSide;

typedef struct {
    gint64 number; /* from 1, without gaps */
    char *id;
    char *slug; /* the id with a venue, where that names it otherwise than its id alone; or NULL */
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
    int tried_side;    /* in a try's match, the side of the pasted bot */
    char *seasons;     /* the numbers of those that counted it, parted by commas; or NULL */
    GPtrArray *events; /* of Event: the newest of each name that counted it; or NULL */
} MatchRecord;

/* How the ledger and a try store it. */
extern const Column MATCH_COLUMNS[];

/* Of a match whose replay is stored. It has no numbers of the ledger's yet. */
MatchRecord *match_record_new(const PlayedMatch *match, MatchKind kind);
void match_record_free(MatchRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MatchRecord, match_record_free)

/* What leads to it under the names that it has now. */
static inline const char *match_record_slug(const MatchRecord *record) {
    return record->slug ? record->slug : record->id;
}

/* True if it was played for an event, and no season has counted it. */
static inline bool match_record_is_only_events(const MatchRecord *record) {
    return record->kind == KIND_EVENT && !record->seasons;
}

bool match_record_in_season(const MatchRecord *record, gint64 season);

/* The latest season that counted it, or 0. */
gint64 match_record_last_season(const MatchRecord *record);
