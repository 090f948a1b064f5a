#include "authoring/answered_bot.h"

#include "bots/draft.h"

#include "core/list.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

bool is_answer_file(const char *path) {
    g_autofree char *folded = g_ascii_strdown(path, -1);
    return g_str_equal(path, "-") ||
           ((g_str_has_suffix(folded, ".md") || g_str_has_suffix(folded, ".txt")) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

Bot *bot_from_answer(const Answer *answer, const char *name) {
    if (!answer->code)
        return NULL;
    g_auto(Draft) draft = draft_begin("");
    g_autoptr(GBytes) source = g_bytes_new(answer->code, strlen(answer->code));
    Bot *bot = draft_add(&draft, "bot.py", source, NULL) ? draft_finish(&draft, name, NULL) : NULL;
    if (bot) {
        bot->from_answer = true;
        bot->assumptions = text_list_copy(answer->assumptions);
    }
    return bot;
}

char *text_file_read(const char *path, GError **error) {
    const char *shown = g_str_equal(path, "-") ? "standard input" : path;
    g_autoptr(GBytes) bytes = file_read(path, ANSWER_MOST_BYTES, error);
    if (!bytes)
        return NULL;
    gsize size = g_bytes_get_size(bytes);
    const char *text = text_skip_bom(g_bytes_get_data(bytes, NULL), &size);
    if (!memchr(text, '\0', size))
        return g_utf8_make_valid(text, (gssize)size);
    return fail_null(error, FAILURE_INPUT, "%s is not UTF-8 text: save it as UTF-8", shown);
}

Bot *bot_from_answer_file(const char *path, GError **error) {
    const char *shown = g_str_equal(path, "-") ? "standard input" : path;
    g_autofree char *text = text_file_read(path, error);
    if (!text)
        return NULL;
    g_autofree char *name =
        g_str_equal(path, "-") ? g_strdup("answer.") : g_path_get_basename(path);
    *strrchr(name, '.') = '\0';
    g_auto(Answer) answer = answer_read(text);
    Bot *bot = bot_from_answer(&answer, name);
    if (!bot)
        failure_set(error, FAILURE_INPUT, "%s %s", shown,
                    answer.problem ? answer.problem->message : "holds a bot of over 1 MiB");
    else
        bot->visibility = CODE_LOCAL;
    return bot;
}
