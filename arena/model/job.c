#include "model/job.h"

const char *const JOB_KIND_NAMES[JOB_KINDS] = {"submit", "challenge", "try"};
const char *const JOB_STATE_NAMES[JOB_STATES] = {"queued",   "fetching", "checking",
                                                 "fighting", "done",     "failed"};

void job_free(Job *job) {
    char *texts[] = {job->id,
                     job->try.against,
                     job->result.findings,
                     job->result.rating,
                     job->result.report,
                     job->result.notice,
                     job->subject,
                     job->sender,
                     job->submission.url,
                     job->submission.repository,
                     job->submission.owner,
                     job->branch,
                     job->commit,
                     job->change,
                     job->submission.tail,
                     job->submission.branch,
                     job->challenge.bot_ids[0],
                     job->challenge.bot_ids[1],
                     job->bot_id,
                     job->match_id,
                     job->error,
                     job->warning};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(job);
}
