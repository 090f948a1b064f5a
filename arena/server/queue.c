#include "queue.h"

/* An ordinary submission spends most of its time waiting for its repository. */
enum { ORDINARY_PLACES = 4, SLOW_PLACES = 1 };

/* These limits also count jobs that gave up their places by turning slow or by waiting for a
 * fetch. */
enum { MOST_OF_A_KIND = 12, MOST_OF_A_SENDER = 4 };

bool queue_may_start(const GArray *running, const Job *job, int tier) {
    int of_kind = 0, in_tier = 0, of_sender = 0, of_sender_in_tier = 0;
    for (guint i = 0; i < running->len; i++) {
        const RunningJob *other = &g_array_index(running, RunningJob, i);
        if (other->job->kind != job->kind)
            continue;
        /* If two fetches of one repository ran together, the older commit could register last. */
        if (g_str_equal(other->job->id, job->id) || jobs_share_a_fetch(other->job, job))
            return false;
        bool same_tier = other->tier == tier && !other->awaits_fetch;
        bool same_sender = job->kind == JOB_TRY && g_strcmp0(job->sender, other->job->sender) == 0;
        of_kind++;
        in_tier += same_tier;
        of_sender += same_sender;
        of_sender_in_tier += same_sender && same_tier;
    }
    return of_sender < MOST_OF_A_SENDER && of_sender_in_tier < TRIES_OF_A_SENDER &&
           of_kind < MOST_OF_A_KIND && in_tier < (tier == 0 ? ORDINARY_PLACES : SLOW_PLACES);
}
