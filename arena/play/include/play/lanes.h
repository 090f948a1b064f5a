/* Plays many matches at once. A lane is a thread with its own sandbox, held to one core. */
#pragma once

#include "play/match.h"
#include "play/tier.h"
#include "support/progress.h"

typedef struct Lanes Lanes;

/* How many cores this process may use. */
int usable_cores(void);

/* With `at_once` 0, a lane for each usable core. Sandboxes start when first needed, and stay warm.
 */
Lanes *lanes_new(const char *sandbox, int at_once, ShowProgress show_progress);
void lanes_free(Lanes *lanes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lanes, lanes_free)

typedef struct {
    gint64 count;    /* of its matches, at most */
    gint64 deadline; /* the monotonic time after which no match starts, or 0 */
    /* Called by one lane at a time, with that lane's last plan or one of zeros. False if there are
     * no more. A plan with the same bots can reuse their outer sandboxes. */
    bool (*next)(void *context, MatchPlan *plan);
    /* Optional. Called by the lane that played the match, beside the other lanes. */
    bool (*digest)(void *context, PlayedMatch *match, GError **error);
    /* Optional. Called by the caller's thread with the matches that ended since last time, twice a
     * second. */
    bool (*collect)(void *context, GPtrArray *matches, GError **error);
    void *context;
    int tier; /* the tier that its matches are expected to be in */
    /* Optional, and called by the caller's thread. With it, a slow match is set aside: it goes on,
     * giving way, and a new lane takes its place. */
    bool (*note_slow)(void *context, const SlowMatch *slow, GError **error);
    bool abandons; /* at the deadline, the matches under way are given up too */
    /* Optional. Told of each plan that was taken to be played elsewhere, and was not played. */
    void (*give_back)(void *context, const MatchPlan *plan);
} Work;

/* What runs work in place of this machine's lanes. It sets no match aside, and always abandons. */
typedef struct {
    bool (*run)(void *context, const Work *work, GError **error);
    void *context;
    bool mixes_tiers; /* it wants all matches in one run, and not the quickest tier first */
} Elsewhere;

Lanes *lanes_elsewhere(Elsewhere elsewhere);

/* The tier with which a tournament starts on these lanes. */
int lanes_first_tier(const Lanes *lanes);

/* The first failure, or a signal to stop, ends the run. Matches that had ended are still collected.
 * It does not wait for matches that were set aside. Later runs collect those, so until
 * lanes_finish they must have the same callbacks and context. */
bool lanes_run(Lanes *lanes, const Work *work, GError **error);

/* Waits for the matches that were set aside. */
bool lanes_finish(Lanes *lanes, const Work *work, GError **error);

/* Fails unless the sandbox works: for before a step that cannot be taken back. */
bool lanes_check(Lanes *lanes, GError **error);

typedef struct {
    bool (*note_slow)(void *context, const SlowMatch *slow, GError **error);
    void *context;
} SlowListener;

/* A few matches. */
typedef struct {
    const MatchPlan *plans;
    guint count;
    int tier;
    const SlowListener *listener; /* or NULL */
} Batch;

/* Gives the matches in the order of their plans. */
GPtrArray *lanes_play(Lanes *lanes, const Batch *batch, GError **error);
