#include "fields.h"

#include "support/text.h"

#include <microhttpd.h>

const json_t *given(const Exchange *exchange, const char *name) {
    const json_t *value = json_object_get(exchange->visitor.visit.fields, name);
    return json_is_null(value) ? NULL : value;
}

const char *given_text(const Exchange *exchange, const char *name) {
    return json_string_value(given(exchange, name));
}

bool given_truth(const Exchange *exchange, const char *name) {
    const char *text = given_text(exchange, name);
    return json_is_true(given(exchange, name)) || g_strcmp0(text, "true") == 0 ||
           g_strcmp0(text, "1") == 0;
}

bool check_fields(Exchange *exchange, const char *const *names, bool strict) {
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)exchange->visitor.visit.fields, name, value) {
        if (g_strv_contains(names, name))
            continue;
        g_autofree char *shown = text_line(name, 40), *all = g_strjoinv(", ", (char **)names);
        if (strict || text_nearest(shown, names, (int)g_strv_length((char **)names)))
            return refuse(exchange, MHD_HTTP_BAD_REQUEST,
                          "There is no field '%s' here. The fields are %s.", shown, all);
    }
    return true;
}

bool check_texts(Exchange *exchange, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (given(exchange, names[i]) && !given_text(exchange, names[i]))
            return refuse(exchange, MHD_HTTP_BAD_REQUEST, "Give %s as text.", names[i]);
    return true;
}

/* A failed wait does not undo the queuing of the job, so the reply then describes the job as it was
 * when it was queued. */
void reply_with_job(Exchange *exchange, const JobOutcome *queued, json_t *extras) {
    Visitor *visitor = &exchange->visitor;
    const char *id = queued->job->id;
    bool watches = exchange->from_browser && visit_field(&visitor->visit, "watch");
    bool waited = given_truth(exchange, "wait") && visitor_await(visitor, id);
    g_auto(JobOutcome) later = waited ? visit_find_job(&visitor->visit, id) : (JobOutcome){0};
    json_t *shown = public_job_json(later.job ? &later : queued);
    json_object_update_new(shown, extras);
    exchange->location = g_strconcat(exchange->from_browser ? "jobs/" : "/api/jobs/", id,
                                     watches ? "?watch=1" : "", NULL);
    reply_json(exchange,
               exchange->from_browser                 ? MHD_HTTP_SEE_OTHER
               : later.job && !job_is_open(later.job) ? MHD_HTTP_OK
                                                      : MHD_HTTP_ACCEPTED,
               shown);
}
