/* This folder plays matches: match.h plays a single match, and this header plays many at once on
 * lanes. A lane is a thread with its own sandbox, pinned to one core. Matches are grouped into
 * tiers by how slow they are (tier.h), so that slow bots do not hold up fast bots. */
#pragma once

#include "play/match.h"
#include "play/tier.h"
#include "support/progress.h"

typedef struct Lanes Lanes;

/* How many cores this process may use. */
int usable_cores(void);

/* `at_once` is the number of lanes, or 0 for one lane per usable core. Sandboxes start when first
 * needed, and are then kept running. */
Lanes *lanes_new(const char *sandbox, int at_once, ShowProgress show_progress);
void lanes_free(Lanes *lanes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lanes, lanes_free)

typedef struct {
    gint64 count;    /* an upper bound on the number of matches */
    gint64 deadline; /* the monotonic time after which no match starts, or 0 */
    /* Replaces `plan` with the lane's next plan, or returns false if there are no more. On entry,
     * `plan` is that lane's previous plan, or all zeros, so the callback can choose the same bots
     * again and reuse their outer sandboxes. Only one lane calls this at a time. */
    bool (*next)(void *context, MatchPlan *plan);
    /* Optional. Processes each finished match on the thread of the lane that played it, in parallel
     * with the other lanes. */
    bool (*digest)(void *context, PlayedMatch *match, GError **error);
    /* Optional. Called twice a second on the caller's thread, with the matches that have ended
     * since the previous call. */
    bool (*collect)(void *context, GPtrArray *matches, GError **error);
    void *context;
    int tier; /* the tier that its matches are expected to be in */
    /* Optional. Called on the caller's thread when a match turns out to be slower than its tier. If
     * this is set, such a match is set aside: it keeps running but yields the core to faster
     * matches, and a new lane takes its place. */
    bool (*note_slow)(void *context, const SlowMatch *slow, GError **error);
    bool abandons; /* if true, matches still running at the deadline are abandoned */
    /* Optional. Called for each plan that an Elsewhere runner took from `next` but did not play. */
    void (*give_back)(void *context, const MatchPlan *plan);
} Work;

/* A runner, such as Slurm, that plays matches in place of this machine's lanes. It never sets a
 * match aside, and always abandons running matches at the deadline. */
typedef struct {
    bool (*run)(void *context, const Work *work, GError **error);
    void *context;
    bool mixes_tiers; /* pass all matches in one call of `run`, instead of one call per tier */
} Elsewhere;

Lanes *lanes_elsewhere(Elsewhere elsewhere);

/* The tier with which a tournament starts on these lanes. */
int lanes_first_tier(const Lanes *lanes);

/* Plays the work's matches. The first failure or stop signal ends the call, but matches that have
 * already ended are still collected. This does not wait for matches that were set aside. Later
 * calls collect those matches, so every call until lanes_finish must use the same callbacks and
 * context. */
bool lanes_run(Lanes *lanes, const Work *work, GError **error);

/* Waits for the matches that were set aside. */
bool lanes_finish(Lanes *lanes, const Work *work, GError **error);

/* Fails unless the sandbox works. Call this before a step that cannot be undone. */
bool lanes_check(Lanes *lanes, GError **error);

typedef struct {
    bool (*note_slow)(void *context, const SlowMatch *slow, GError **error);
    void *context;
} SlowListener;

/* A short, fixed list of matches for lanes_play. */
typedef struct {
    const MatchPlan *plans;
    guint count;
    int tier;
    const SlowListener *listener; /* may be NULL */
} Batch;

/* Plays the batch, and returns an array of PlayedMatch in the order of the plans. */
GPtrArray *lanes_play(Lanes *lanes, const Batch *batch, GError **error);
