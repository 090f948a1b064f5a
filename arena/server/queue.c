#include "queue.h"

/* How many jobs of one kind may run at once in the quickest tier, and in each slower tier. The
 * quickest tier allows several because a submission spends most of its time waiting for a
 * download. */
enum { ORDINARY_PLACES = 4, SLOW_PLACES = 1 };

/* The limits on running jobs across all tiers: for each kind of job, and for one sender's tries. A
 * job that turns slow or waits for a fetch stops counting towards its tier's limit, but still
 * counts towards these. */
enum { MOST_OF_A_KIND = 12, MOST_OF_A_SENDER = 4 };

bool queue_may_start(const GArray *running, const Job *job, int tier) {
    int of_kind = 0, in_tier = 0, of_sender = 0, of_sender_in_tier = 0;
    for (guint i = 0; i < running->len; i++) {
        const RunningJob *other = &g_array_index(running, RunningJob, i);
        if (other->job->kind != job->kind)
            continue;
        /* Never start a job twice, or fetch one repository twice at once. With two fetches, the
         * older commit could be registered last and replace the newer one. */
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
