#include "views.h"

#include <string.h>

#include "fetch/report.h"
#include "pages/lists.h"
#include "support/text.h"

static bool has_step(const Job *job, JobState step) {
    if (step == JOB_FIGHTING)
        return g_strcmp0(job->change, CODE_CHANGE_NAMES[CODE_WITHDRAWN]) != 0;
    return step == JOB_FETCHING ? job_fetches(job)
                                : step != JOB_CHECKING || job->kind != JOB_CHALLENGE;
}

static json_t *job_steps(const Job *job) {
    json_t *steps = json_array();
    for (JobState step = JOB_QUEUED; job->state != JOB_FAILED && step <= JOB_DONE; step++)
        if (has_step(job, step))
            items_add(steps, "{ss ss}", "step", JOB_STATE_NAMES[step], "progress",
                      step < job->state    ? "past"
                      : step == job->state ? "now"
                                           : "ahead");
    return steps;
}

static json_t *job_matches(const Visit *visit, const JobOutcome *outcome) {
    json_t *cards = list_matches(visit, outcome->best, WHOLE_LIST);
    for (guint i = 0; outcome->played && i < outcome->played->len; i++)
        json_array_append_new(cards, match_card(visit, outcome->played->pdata[i]));
    return cards;
}

/* Adds advice on what to do after a failed submission. If the URL's subfolder or branch was at
 * fault, the form for submitting again is prefilled with the repository's plain URL. */
static void add_advice(json_t *values, const Job *job) {
    const char *advice = "Fix that error, push, and submit the bot again.";
    if (job->try_later) {
        advice = "There is nothing to fix. Submit the bot again in a few minutes.";
    } else if (strstr(job->error, SAYS_PRIVATE)) {
        advice = "Correct the URL, or make the repository public, and submit it again.";
    } else if (strstr(job->error, SAYS_SUBFOLDER) || strstr(job->error, SAYS_NO_BRANCH)) {
        advice = "Here is the repository's own URL, which enters the bot.py at the top of its "
                 "default branch.";
        json_object_set(values, "submitted_url", json_object_get(values, "repo_url"));
    }
    json_object_set_new(values, "advice", json_string(advice));
}

static json_t *submission_values(const Visit *visit, const JobOutcome *outcome) {
    static const char *const changes[CODE_CHANGES] = {
        "This is a new bot.", "This is a new version of the bot.",
        "Its code has not changed. Only what is committed and pushed counts.",
        "It is off the ladder. To enter it again, drop “withdrawn” from bot.yaml and submit it."};
    const Job *job = outcome->job;
    int change = outcome->barred ? -1 : text_index(job->change, CODE_CHANGE_NAMES, CODE_CHANGES);
    const char *said = change < 0 ? NULL
                       : change == CODE_UNCHANGED && !job_fetches(job)
                           ? "Its code is the same, so it keeps its results."
                       : change == CODE_UNCHANGED && job->manifest_changed
                           ? "The changes to bot.yaml were applied. The bot's code is the same, so "
                             "it keeps its results."
                           : changes[change];
    bool moved_on = outcome->bot && job->source && job->source != outcome->bot->source;
    bool moved = outcome->standing && (outcome->standing->rank != job->rank ||
                                       (int)visit->board->bots->len != job->competitors);
    return json_pack(
        "{ss? so sb sb sb si so ss}", "change", said, "short_commit",
        job->commit && !outcome->barred ? json_sprintf("%.10s", job->commit) : json_null(),
        "moved_on", moved_on, "as_it_ended", outcome->standing && !moved && !moved_on, "alone",
        job->competitors == 1, "competitors_now", (int)visit->board->bots->len, "standings",
        list_standing(&(Listing){.visit = visit, .bot_id = job->bot_id}, outcome->standing),
        "no_fights",
        "This bot has no fight to show: it forfeited its fights, or their replays were pruned, or "
        "the fights are still to be played.");
}

json_t *view_job(const Visit *visit, const Request *request) {
    static const char *const titles[JOB_KINDS] = {"Submission", "Challenge", "Try"};
    g_auto(JobOutcome) outcome = visit_find_job(visit, request->id);
    const Job *job = outcome.job;
    if (!job)
        return NULL;
    json_t *values = public_job_json(&outcome);
    json_object_update_new(values, submission_values(visit, &outcome));
    json_object_set(values, "asked_for", json_object_get(values, "submitted_url"));
    members_add(values, "{ss so sb sb ss so}", "title", titles[job->kind], "steps", job_steps(job),
                "waiting", job_is_open(job), "unlisted", job->kind == JOB_TRY, "when",
                text_of_time(job->created_at).minute, "matches", job_matches(visit, &outcome));
    if (job->error)
        add_advice(values, job);
    if (outcome.match && visit_field(visit, "watch"))
        json_object_set_new(values, "goes_on_to", json_sprintf("matches/%s", outcome.match->id));
    return values;
}
