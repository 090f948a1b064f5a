/* Plays the matches that a contest lacks, the quickest first, and counts each once. */
#pragma once

#include "contest/contest.h"
#include "play/lanes.h"

typedef struct {
    Contest *contest;
    int slots;        /* only the first so many of a pairing's matches are wanted */
    GArray *pairings; /* the indexes of those with matches to play, quickest first */
    gint64 count;     /* of those matches, when they were planned */
    gint64 played;
    int tier;            /* the slowest tier that is being handed out */
    guint place;         /* and how far that has come */
    GHashTable *claimed; /* the pairings that some lane has begun */
    guint shared_place;  /* once none is unclaimed: the first that lanes may still help with */
    const SlowListener *listener; /* optional: it too is told of each slow match */
    /* Optional: told after each commit, with `played` and `count`. */
    void (*progressed)(void *context, gint64 played, gint64 count);
    void *context;
    GArray *known; /* scratch, of KnownMatch */
    GMutex mutex;  /* guards the pairings' outcomes while lanes take matches */
} Schedule;

Schedule schedule_begin(Contest *contest, int slots);
void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

/* Counts the matches that the ledger already has, and lists the rest. `pairings` holds indexes, or
 * is NULL for all. It may be called again, once the contest has more pairings. */
bool schedule_plan(Schedule *schedule, const GArray *pairings, GError **error);

/* The planned matches, up to a tier, that have not started. */
gint64 schedule_left(const Schedule *schedule, int tier);

/* For a lane, whose last plan it replaces, and which must have zeros at first. So that outer
 * sandboxes last, a lane gets a whole pairing, and then one with a bot of that. Only the last ones
 * are shared. */
bool schedule_take(Schedule *schedule, MatchPlan *plan);

/* Plays the matches up to a tier, and starts none after the deadline, a monotonic time or 0.
 * Results are committed twice a second. Matches that turn out slower go on after it returns, so
 * whatever happens, end with schedule_finish. */
bool schedule_play_tier(Schedule *schedule, Lanes *lanes, int tier, gint64 deadline,
                        GError **error);

/* `sound` is whether all has gone well so far. If not, `error` is already set, and stays. */
bool schedule_finish(Schedule *schedule, Lanes *lanes, bool sound, GError **error);

/* Every tier in turn, and then the finish. */
bool schedule_play(Schedule *schedule, Lanes *lanes, gint64 deadline, GError **error);

/* Tells other commands at once, through the ledger, what a slow match's bots now cost. */
bool schedule_record_slow(Ledger *ledger, const SlowMatch *slow, GError **error);
