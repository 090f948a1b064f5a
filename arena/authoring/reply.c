#include "authoring/reply.h"

#include "forge_files.h"
#include "support/helper.h"
#include "support/text.h"

#include <string.h>

enum { HELPER_OUTPUT_BYTES = 64 << 10 };

/* Builds the request's body. It asks for a streamed reply, because gateways close a connection that
 * is silent for minutes. */
static json_t *request_of(const Model *model, const char *prompt) {
    json_t *request = json_pack("{so s[{ss ss}] sb}", "model", text_json(model->name), "messages",
                                "role", "user", "content", prompt, "stream", true);
    json_object_update(request, model->params);
    if (json_is_true(json_object_get(request, "stream")) &&
        !json_object_get(request, "stream_options"))
        members_add(request, "{s{sb}}", "stream_options", "include_usage", true);
    return request;
}

static json_t *order_of(const Model *model, const Question *question) {
    json_t *order =
        json_pack("{sf so}", "seconds", model->seconds, "folder", text_json(question->folder));
    if (model->command)
        members_add(order, "{so so}", "command", text_json(model->command), "prompt",
                    text_json(question->prompt));
    else
        members_add(order, "{so so so}", "url", text_json(model->url), "key", text_json(model->key),
                    "request", request_of(model, question->prompt));
    return order;
}

static GStrv environment_of(const Model *model, const Question *question) {
    if (!model->command)
        return g_environ_unsetenv(g_get_environ(), "OPENAI_API_KEY");
    g_autofree char *sample = g_strdup_printf("%d", question->sample);
    g_autofree char *round = g_strdup_printf("%d", question->round);
    GStrv environment = g_environ_setenv(g_get_environ(), "BOTARENA_SAMPLE", sample, TRUE);
    return g_environ_setenv(environment, "BOTARENA_ROUND", round, TRUE);
}

/* Runs botarena-ask. The API key, the URL and the command may be secret, so they are passed on
 * stdin and not as arguments. */
static bool ask_helper(const Model *model, const Question *question, GError **error) {
    g_autoptr(json_t) order = order_of(model, question);
    g_autofree char *input = json_dumps(order, 0), *program = helper_path("botarena-ask");
    g_auto(GStrv) environment = environment_of(model, question);
    Filter filter = {.argv = (const char *[]){program, NULL},
                     .environment = (const char *const *)environment,
                     .input = input,
                     .input_size = strlen(input),
                     .shows_errors = true,
                     .runs_a_filter = true,
                     .most_output = HELPER_OUTPUT_BYTES};
    g_autoptr(GBytes) output = helper_filter(&filter, error);
    const char *message = output ? g_bytes_get_data(output, NULL) : NULL;
    return output && (filter.status == 0 || fail(error, FAILURE_HOST, "%s",
                                                 *message ? message : "botarena-ask was killed"));
}

bool model_ask(const Model *model, const Question *question, Reply *reply, GError **error) {
    g_autofree char *path = g_build_filename(question->folder, REPLY_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && !ask_helper(model, question, error))
        return false;
    g_autoptr(json_t) saved = json_load_file(path, 0, NULL);
    const char *reasoning = member_text(saved, "reasoning");
    *reply = (Reply){.text = g_strdup(member_text(saved, "text")),
                     .finish_reason = g_strdup(member_text(saved, "finish_reason")),
                     .tokens = {.input = member_integer(saved, "input_tokens"),
                                .output = member_integer(saved, "output_tokens")}};
    if (!reply->text)
        return fail(error, FAILURE_HOST, "%s is damaged", path);
    return forge_save(question->folder, "answer.md", reply->text, error) &&
           (!reasoning || !*reasoning ||
            forge_save(question->folder, "reasoning.md", reasoning, error));
}

void reply_clear(Reply *reply) {
    g_free(reply->text);
    g_free(reply->finish_reason);
}
