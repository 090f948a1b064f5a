#include "model/bot.h"

#include "coach/answer.h"
#include "core/list.h"

#include <string.h>

Bot *bot_new(void) {
    return g_new0(Bot, 1);
}

void bot_free(Bot *bot) {
    g_free(bot->name);
    g_free(bot->llm);
    g_free(bot->prompt);
    g_free(bot->source_hash);
    g_clear_pointer(&bot->program, program_free);
    g_free(bot->origin);
    g_free(bot->undeclared);
    g_free(bot->warning);
    g_free(bot->warning_place);
    g_free(bot->id);
    g_free(bot->commit);
    g_clear_pointer(&bot->include, g_ptr_array_unref);
    g_clear_pointer(&bot->arenas, g_ptr_array_unref);
    g_clear_pointer(&bot->left_out, g_ptr_array_unref);
    text_list_free(bot->assumptions);
    g_free(bot);
}

static void free_listed(void *bot) {
    if (bot)
        bot_free(bot);
}

GPtrArray *bot_list_new(void) {
    return g_ptr_array_new_with_free_func(free_listed);
}

char *bot_locate(const Bot *bot, const char *where) {
    if (!*where)
        where = "bot.py";
    if (bot->single_file && g_str_has_prefix(where, "bot.py"))
        return g_strconcat(bot->origin, where + strlen("bot.py"), NULL);
    g_autofree char *folder =
        bot->single_file ? g_path_get_dirname(bot->origin) : g_strdup(bot->origin);
    return g_build_filename(folder, where, NULL);
}

char *bot_warning(const Bot *bot) {
    if (bot->warning) {
        g_autofree char *place = bot_locate(bot, bot->warning_place);
        return g_strconcat(place, ": ", bot->warning, NULL);
    }
    gsize size = 0;
    const char *bytes =
        bot->from_answer ? g_bytes_get_data(program_file(bot->program, 0)->content, &size) : NULL;
    g_autofree char *code = g_strndup(bytes ? bytes : "", size);
    int gap = answer_find_gap(code);
    return gap ? g_strdup_printf("bot.py:%d: " SAYS_GAP, gap) : NULL;
}
