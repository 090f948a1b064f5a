/* Plays the matches that a contest lacks, the quickest first, and adds each result to the contest
 * exactly once. */
#pragma once

#include "contest/contest.h"
#include "play/lanes.h"

typedef struct {
    Contest *contest;
    int slots;        /* only the first `slots` matches of each pairing are played */
    GArray *pairings; /* the indexes of the pairings with matches to play, quickest first */
    gint64 count;     /* how many matches were left to play when they were planned */
    gint64 played;
    int tier;            /* only matches in this tier or a faster tier are given to lanes */
    guint place;         /* where in `pairings` the search for an unclaimed pairing resumes */
    GHashTable *claimed; /* the pairings that some lane has begun */
    /* The position in `pairings` of the first pairing that still has unstarted matches. It is used
     * once every pairing is claimed, so that idle lanes can share the remaining matches. */
    guint shared_place;
    const SlowListener *listener; /* optional: is also notified of each slow match */
    /* Optional. Called after each commit, with `played` and `count`. */
    void (*progressed)(void *context, gint64 played, gint64 count);
    void *context;
    GArray *known; /* a scratch array of KnownMatch */
    GMutex mutex;  /* guards the pairings' outcomes while lanes take matches */
} Schedule;

Schedule schedule_begin(Contest *contest, int slots);
void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

/* Fills in the results of the matches that the ledger already has, and lists the other matches to
 * be played. `pairings` holds the indexes of the pairings to plan, or is NULL for all. This may be
 * called again after the contest has gained pairings. */
bool schedule_plan(Schedule *schedule, const GArray *pairings, GError **error);

/* Returns how many planned matches in `tier` or a faster tier have not started. */
gint64 schedule_left(const Schedule *schedule, int tier);

/* Gives a lane its next match, by overwriting the lane's previous `plan`. Zero `plan` before the
 * first call. Returns false if no match is left.
 *
 * A lane plays a whole pairing, and then if possible another pairing with one of the same bots, so
 * that it can reuse their outer sandboxes. Several lanes work on one pairing only when no unclaimed
 * pairing is left. */
bool schedule_take(Schedule *schedule, MatchPlan *plan);

/* Plays the matches in `tier` and faster tiers. No match starts after `deadline`, which is a
 * monotonic time, or 0 for none. Results are committed twice a second. Matches that turn out to be
 * slower keep running after this returns, so always call schedule_finish afterwards, even after a
 * failure. */
bool schedule_play_tier(Schedule *schedule, Lanes *lanes, int tier, gint64 deadline,
                        GError **error);

/* Waits for the matches that are still running, and records them. Pass false for `sound` if an
 * earlier step failed: `error` is then already set, and is left unchanged. */
bool schedule_finish(Schedule *schedule, Lanes *lanes, bool sound, GError **error);

/* Plays every tier in turn, and then calls schedule_finish. */
bool schedule_play(Schedule *schedule, Lanes *lanes, gint64 deadline, GError **error);

/* When a running match turns out to be slow, saves its slow bots' estimated time per match in the
 * ledger, so that other commands can use the estimate at once. */
bool schedule_record_slow(Ledger *ledger, const SlowMatch *slow, GError **error);
