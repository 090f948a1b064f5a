#include "command.h"

#include "coach/answer.h"
#include "support/helper.h"
#include "support/stop.h"
#include "support/text.h"

#include <string.h>

enum { LONGEST_COMPLAINT = 2000, SHOWN_CHARACTERS = 300 };

/* True if the command's output looks like an error message, is empty, or only echoes the prompt.
 * Some tools fail in these ways and still exit with 0. A false alarm does little harm, because the
 * model is just asked again. */
static bool is_tools_complaint(const char *text) {
    Answer answer = answer_read(text);
    const AnswerProblem *problem = answer.problem;
    answer_clear(&answer);
    if (!text[strspn(text, " \t\r\n")] || problem == &ANSWER_IS_PROMPT)
        return true;
    return problem == &ANSWER_WITHOUT_CODE && strlen(text) < LONGEST_COMPLAINT &&
           text_matches("(?i)error|\\b(429|40[0-4]|50[0-4]|529)\\b|limit|quota|overloaded|credit|"
                        "too many requests|unauthori[sz]ed|unavailable|api.key|log ?in|timed? ?out|"
                        "traceback|try again",
                        text);
}

char *command_ask(const ModelCommand *command, GError **error) {
    g_auto(GStrv) environment = g_get_environ();
    Filter filter = {.argv = (const char *[]){"/bin/sh", "-c", command->line, NULL},
                     .environment = (const char *const *)environment,
                     .input = command->prompt,
                     .input_size = strlen(command->prompt),
                     .shows_errors = true,
                     .seconds = command->seconds,
                     .most_output = ANSWER_MOST_BYTES};
    stop_on_signals();
    g_autoptr(GBytes) output = helper_filter(&filter, error);
    if (!output) {
        g_prefix_error(error, "the --llm command failed: ");
        return NULL;
    }
    g_autofree char *text =
        g_utf8_make_valid(g_bytes_get_data(output, NULL), (gssize)g_bytes_get_size(output));
    g_autofree char *shown = text_line(text, SHOWN_CHARACTERS);
    g_autoptr(GError) problem = NULL;
    if (!g_spawn_check_wait_status(filter.status, &problem) || is_tools_complaint(text))
        return fail_null(
            error, FAILURE_HOST, "the --llm command gave no answer (%s), and printed %s%s",
            problem ? problem->message : "it exited with 0", *shown ? "this: " : "nothing", shown);
    return g_steal_pointer(&text);
}
