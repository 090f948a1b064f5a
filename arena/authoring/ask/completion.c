#include "completion.h"

#include <string.h>

static void keep_text(char **kept, const char *text) {
    if (!text || !*text)
        return;
    g_free(*kept);
    *kept = g_strdup(text);
}

/* Appends the text of `content`, which is a string or a list of parts, to `to`. The "thinking"
 * parts go to `completion->reasoning` instead. */
// NOLINTNEXTLINE(misc-no-recursion): jansson limits the depth
static void add_content(Completion *completion, GString *to, const json_t *content) {
    for (size_t i = 0; i < json_string_length(content); i++)
        if (json_string_value(content)[i] != '\0')
            g_string_append_c(to, json_string_value(content)[i]);
    for (size_t i = 0; i < json_array_size(content); i++) {
        const json_t *part = json_array_get(content, i);
        add_content(completion, to, json_object_get(part, "text"));
        add_content(completion, completion->reasoning, json_object_get(part, "thinking"));
    }
}

static void read_error(Completion *completion, const json_t *error) {
    if (!error || json_is_null(error))
        return;
    const char *message =
        json_is_string(error) ? json_string_value(error) : member_text(error, "message");
    keep_text(&completion->error, message && *message ? message : "an error without a message");
    completion->error_status = member_integer(error, "code");
    completion->is_out_of_credit = g_strcmp0(member_text(error, "code"), "insufficient_quota") == 0;
}

static void read_object(Completion *completion, const json_t *object) {
    const json_t *choice = json_array_get(json_object_get(object, "choices"), 0);
    const json_t *message =
        json_object_get(choice, json_object_get(choice, "delta") ? "delta" : "message");
    const json_t *usage = json_object_get(object, "usage");
    completion->has_choice |= message != NULL;
    add_content(completion, completion->text, json_object_get(message, "content"));
    add_content(completion, completion->text, json_object_get(message, "refusal"));
    /* Servers send the reasoning as "reasoning", as "reasoning_content" or as both, so read only
     * one of them. */
    add_content(completion, completion->reasoning,
                json_object_get(message, member_text(message, "reasoning") ? "reasoning"
                                                                           : "reasoning_content"));
    keep_text(&completion->finish_reason, member_text(choice, "finish_reason"));
    keep_text(&completion->model, member_text(object, "model"));
    if (json_is_object(usage)) {
        completion->input_tokens = CLAMP(member_integer(usage, "prompt_tokens"), 0, G_MAXINT);
        completion->output_tokens = CLAMP(member_integer(usage, "completion_tokens"), 0, G_MAXINT);
    }
    read_error(completion, json_object_get(object, "error"));
    read_error(completion, json_object_get(choice, "error"));
    if (g_strcmp0(member_text(object, "object"), "error") == 0)
        read_error(completion, object);
}

/* Reads a stream of server-sent events. It assumes that each event's data is on one line, as it is
 * for every known server. */
static void read_events(Completion *completion, const char *body) {
    for (const char *line = body; *line; line += strspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        if (strncmp(line, "data:", strlen("data:")) == 0) {
            g_autofree char *data =
                g_strstrip(g_strndup(line + strlen("data:"), length - strlen("data:")));
            g_autoptr(json_t) event = json_loads(data, JSON_ALLOW_NUL, NULL);
            read_object(completion, event);
            completion->is_whole |= g_str_equal(data, "[DONE]") || completion->finish_reason;
        }
        line += length;
    }
}

Completion completion_read(const char *body) {
    Completion completion = {.text = g_string_new(NULL), .reasoning = g_string_new(NULL)};
    g_autoptr(json_t) whole = json_loads(body, JSON_ALLOW_NUL, NULL);
    completion.is_whole = whole != NULL;
    if (whole)
        read_object(&completion, json_is_array(whole) ? json_array_get(whole, 0) : whole);
    else
        read_events(&completion, body);
    return completion;
}

void completion_clear(Completion *completion) {
    g_string_free(completion->text, TRUE);
    g_string_free(completion->reasoning, TRUE);
    g_free(completion->finish_reason);
    g_free(completion->model);
    g_free(completion->error);
}

json_t *completion_json(const Completion *completion) {
    return json_pack("{ss ss ss? ss? sI sI}", "text", completion->text->str, "reasoning",
                     completion->reasoning->str, "finish_reason", completion->finish_reason,
                     "model", completion->model, "input_tokens",
                     (json_int_t)completion->input_tokens, "output_tokens",
                     (json_int_t)completion->output_tokens);
}
