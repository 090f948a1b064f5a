#include "present/public.h"

static json_t *count_or_null(int count) {
    return count ? json_integer(count) : json_null();
}

/* Returns a URL that repeats the request when it is submitted again. */
static json_t *submitted_url(const SubmitRequest *request) {
    const char *rest = request->tail ? request->tail : request->branch;
    g_autofree char *escaped = rest ? g_uri_escape_string(rest, "/", TRUE) : NULL;
    return escaped ? json_sprintf("%s/%s/%s", request->url,
                                  request->tail_names_file ? "blob" : "tree", escaped)
                   : text_json(request->url);
}

static void add_submission(json_t *shown, const JobOutcome *outcome) {
    const Job *job = outcome->barred ? &(Job){0} : outcome->job;
    json_object_set_new(shown, "repo_url", text_json(job->submission.url));
    json_object_set_new(shown, "submitted_url", submitted_url(&job->submission));
    json_object_set_new(shown, "branch", text_json(job->branch));
    json_object_set_new(shown, "commit", text_json(job->commit));
    json_object_set_new(shown, "status", text_json(job->change));
    json_object_set_new(shown, "rank", count_or_null(job->rank));
    json_object_set_new(shown, "competitors", count_or_null(job->competitors));
    json_object_set_new(shown, "warning", text_json(job->warning));
    json_object_set_new(shown, "bot",
                        outcome->bot ? public_bot_json(outcome->bot, outcome->standing)
                                     : json_null());
    json_object_set_new(shown, "best", public_matches_json(outcome->best));
}

static void add_challenge(json_t *shown, const JobOutcome *outcome) {
    json_t *sides = json_array();
    for (int side = 0; outcome->job->kind == JOB_CHALLENGE && side < SIDES; side++) {
        Identity who = public_identity(&(MatchSide){
            .shown = outcome->sides[side] ? outcome->sides[side]->who : (Identity){0}});
        items_add(sides, "{so so}", "id", text_json(who.id), "label", text_json(who.label));
    }
    json_object_set_new(shown, "sides", sides);
    json_object_set_new(shown, "match",
                        outcome->match ? public_match_json(outcome->match) : json_null());
}

static void add_try(json_t *shown, const JobOutcome *outcome) {
    const TryResult *result = &outcome->job->result;
    json_t *matches = json_array();
    bool names_the_retired = false;
    for (guint i = 0; outcome->played && i < outcome->played->len; i++) {
        const MatchRecord *record = outcome->played->pdata[i];
        json_t *row = public_match_json(record);
        json_object_set_new(row, "side", json_string(WINNER_NAMES[record->tried_side]));
        json_array_append_new(matches, row);
        names_the_retired |= record->sides[1 - record->tried_side].muted;
    }
    json_object_set_new(shown, "candidate", result->has_code ? json_integer(0) : json_null());
    json_object_set_new(shown, "findings",
                        json_loads(result->findings ? result->findings : "[]", 0, NULL));
    json_object_set_new(shown, "rating",
                        result->rating ? json_loads(result->rating, 0, NULL) : json_null());
    json_object_set_new(shown, "matches", matches);
    json_object_set_new(shown, "notice", text_json(result->notice));
    json_object_set_new(
        shown, "report",
        text_json(result->report && names_the_retired
                      ? "This report is withheld: one of the opponents was retired.\n"
                      : result->report));
}

json_t *public_job_json(const JobOutcome *outcome) {
    const Job *job = outcome->job;
    /* An error message may quote the bot, so it is replaced if the bot or its owner is retired. */
    const char *error = outcome->barred && job->error
                            ? "the operator has retired this bot or its owner"
                            : job->error;
    json_t *shown = json_object();
    json_object_set_new(shown, "id", text_json(job->id));
    json_object_set_new(shown, "kind", json_string(JOB_KIND_NAMES[job->kind]));
    json_object_set_new(shown, "state", json_string(JOB_STATE_NAMES[job->state]));
    json_object_set_new(shown, "error", text_json(error));
    json_object_set_new(shown, "ahead", json_integer(job->ahead));
    json_object_set_new(shown, "try_later", json_boolean(job->try_later));
    json_object_set_new(shown, "created_at", time_json(job->created_at));
    json_object_set_new(shown, "played", json_integer(job->played));
    json_object_set_new(shown, "planned", json_integer(job->planned));
    add_submission(shown, outcome);
    add_challenge(shown, outcome);
    if (job->kind == JOB_TRY)
        add_try(shown, outcome);
    return shown;
}
