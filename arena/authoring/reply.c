#include "authoring/reply.h"

#include "authoring/answered_bot.h"
#include "forge_files.h"
#include "support/helper.h"
#include "support/text.h"

#include <string.h>

enum { LONGEST_COMPLAINT = 2000, SHOWN_CHARACTERS = 300, HELPER_OUTPUT_BYTES = 64 << 10 };

/* Some tools print their own trouble, or nothing, and still exit with 0. A model's answer that is
 * mistaken for such a message is only asked for again. */
static bool is_tools_complaint(const char *text) {
    g_auto(Answer) answer = answer_read(text);
    if (!text[strspn(text, " \t\r\n")] || answer.problem == &ANSWER_IS_PROMPT)
        return true;
    return answer.problem == &ANSWER_WITHOUT_CODE && strlen(text) < LONGEST_COMPLAINT &&
           text_matches("(?i)error|\\b(429|40[0-4]|50[0-4]|529)\\b|limit|quota|overloaded|credit|"
                        "too many requests|unauthori[sz]ed|unavailable|api.key|log ?in|timed? ?out|"
                        "traceback|try again",
                        text);
}

/* The prompt, which contains the idea, is passed only on stdin and never on the command line. */
static bool ask_command(const Model *model, const Question *question, GError **error) {
    g_autofree char *sample = g_strdup_printf("%d", question->sample);
    g_autofree char *round = g_strdup_printf("%d", question->round);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "BOTARENA_SAMPLE", sample, TRUE);
    environment = g_environ_setenv(environment, "BOTARENA_ROUND", round, TRUE);
    Filter filter = {.argv = (const char *[]){"/bin/sh", "-c", model->command, NULL},
                     .environment = (const char *const *)environment,
                     .input = question->prompt,
                     .input_size = strlen(question->prompt),
                     .shows_errors = true,
                     .seconds = model->seconds,
                     .most_output = ANSWER_MOST_BYTES};
    g_autoptr(GBytes) output = helper_filter(&filter, error);
    if (!output)
        return fail_within(error, "the --llm command failed: ");
    g_autofree char *text =
        g_utf8_make_valid(g_bytes_get_data(output, NULL), (gssize)g_bytes_get_size(output));
    g_autofree char *shown = text_line(text, SHOWN_CHARACTERS);
    g_autoptr(GError) problem = NULL;
    if (!g_spawn_check_wait_status(filter.status, &problem) || is_tools_complaint(text))
        return fail(error, FAILURE_HOST, "the --llm command gave no answer (%s), and printed %s%s",
                    problem ? problem->message : "it exited with 0", *shown ? "this: " : "nothing",
                    shown);
    g_autoptr(json_t) reply = json_pack("{ss}", "text", text);
    g_autofree char *json = json_dumps(reply, JSON_INDENT(2));
    return forge_save(question->folder, REPLY_FILE, json, error);
}

/* The reply is streamed, because gateways close a connection that is silent for minutes. */
static json_t *request_of(const Model *model, const char *prompt) {
    json_t *request = json_pack("{so s[{ss ss}] sb}", "model", text_json(model->name), "messages",
                                "role", "user", "content", prompt, "stream", true);
    json_object_update(request, model->params);
    if (json_is_true(json_object_get(request, "stream")) &&
        !json_object_get(request, "stream_options"))
        members_add(request, "{s{sb}}", "stream_options", "include_usage", true);
    return request;
}

/* The key and the URL reach the helper on its stdin. */
static bool ask_service(const Model *model, const Question *question, GError **error) {
    g_autoptr(json_t) order =
        json_pack("{so so so sf so}", "url", text_json(model->url), "key", text_json(model->key),
                  "request", request_of(model, question->prompt), "seconds", model->seconds,
                  "folder", text_json(question->folder));
    g_autofree char *input = json_dumps(order, 0), *program = helper_path("botarena-ask");
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "OPENAI_API_KEY");
    Filter filter = {.argv = (const char *[]){program, NULL},
                     .environment = (const char *const *)environment,
                     .input = input,
                     .input_size = strlen(input),
                     .shows_errors = true,
                     .most_output = HELPER_OUTPUT_BYTES};
    g_autoptr(GBytes) output = helper_filter(&filter, error);
    const char *message = output ? g_bytes_get_data(output, NULL) : NULL;
    return output && (filter.status == 0 || fail(error, FAILURE_HOST, "%s",
                                                 *message ? message : "botarena-ask was killed"));
}

bool model_ask(const Model *model, const Question *question, Reply *reply, GError **error) {
    g_autofree char *path = g_build_filename(question->folder, REPLY_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
        !(model->command ? ask_command : ask_service)(model, question, error))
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
