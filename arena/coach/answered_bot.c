#include "coach/answered_bot.h"

#include "bots/draft.h"
#include "coach/answer.h"
#include "coach/check.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

bool is_answer_file(const char *path) {
    g_autofree char *folded = g_ascii_strdown(path, -1);
    return g_str_equal(path, "-") ||
           ((g_str_has_suffix(folded, ".md") || g_str_has_suffix(folded, ".txt")) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

Bot *bot_from_code(const char *code, const char *name) {
    g_auto(Draft) draft = draft_begin("");
    g_autoptr(GBytes) source = g_bytes_new(code, strlen(code));
    return draft_add(&draft, "bot.py", source, NULL) ? draft_finish(&draft, name, NULL) : NULL;
}

static char *read_answer(const char *path, const char *shown, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, ANSWER_MOST_BYTES, error);
    if (!bytes)
        return NULL;
    gsize size = g_bytes_get_size(bytes);
    const char *text = text_skip_bom(g_bytes_get_data(bytes, NULL), &size);
    if (!memchr(text, '\0', size))
        return g_utf8_make_valid(text, (gssize)size);
    failure_set(error, FAILURE_INPUT, "%s is not UTF-8 text: save it as UTF-8", shown);
    return NULL;
}

/* Falls back on the first, whose errors are the ones to show. */
static Bot *first_sound(GPtrArray *bots, const char *sandbox_name, bool *sound, GError **error) {
    Rules rules = rules_standard();
    g_autoptr(Sandbox) sandbox = sandbox_open(sandbox_name, error);
    g_autoptr(CheckReport) report =
        sandbox ? check_first_sound(sandbox, bots, &rules, error) : NULL;
    guint place;
    if (!report || !g_ptr_array_find(bots, report->bot, &place))
        return NULL;
    *sound = report->ok;
    return g_ptr_array_steal_index(bots, place);
}

static GPtrArray *candidate_bots(const char *answer, const char *path) {
    g_autofree char *name =
        g_str_equal(path, "-") ? g_strdup("answer.") : g_path_get_basename(path);
    *strrchr(name, '.') = '\0';
    g_autoptr(GPtrArray) codes = answer_candidates(answer);
    GPtrArray *bots = bot_list_new();
    for (guint i = 0; i < codes->len; i++) {
        Bot *bot = bot_from_code(codes->pdata[i], name);
        if (bot)
            g_ptr_array_add(bots, bot);
    }
    return bots;
}

Bot *bot_from_answer_file(const char *path, const char *sandbox, GError **error) {
    const char *shown = g_str_equal(path, "-") ? "standard input" : path;
    g_autofree char *answer = read_answer(path, shown, error);
    if (!answer)
        return NULL;
    g_autoptr(GPtrArray) bots = candidate_bots(answer, path);
    bool cut_off = answer_is_cut_off(answer), sound = false;
    if (bots->len == 1 && !cut_off)
        return g_ptr_array_steal_index(bots, 0);
    g_autoptr(Bot) bot = bots->len > 0 ? first_sound(bots, sandbox, &sound, error) : NULL;
    if (bots->len > 0 && !bot)
        return NULL;
    if (bot && (sound || !cut_off))
        return g_steal_pointer(&bot);
    failure_set(
        error, FAILURE_INPUT,
        cut_off
            ? "%s is cut off: its last code block never ends. Ask the model for the whole bot "
              "again, or for a shorter one"
            : "%s holds no bot: it has no code with `def decide(state, memory)`, of up to 1 MiB",
        shown);
    return NULL;
}
