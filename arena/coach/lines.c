#include "lines.h"

#include <string.h>

/* Each costs a pass over the code. */
enum { MOST_PATHS_TRIED = 200 };

/* Some patterns cost the square of a line's length, and the code may be a stranger's. */
enum { MOST_BYTES_SEARCHED_IN_A_LINE = 1000 };

char *lines_find(const Program *program, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; regex && i < program->files->len; i++) {
        const SourceFile *file = program_file(program, i);
        if (!g_str_has_suffix(file->name, ".py"))
            continue;
        g_autofree char *source =
            g_strndup(g_bytes_get_data(file->content, NULL), g_bytes_get_size(file->content));
        g_auto(GStrv) lines = g_strsplit(source ? source : "", "\n", -1);
        for (int line = 0; lines[line]; line++)
            if (g_regex_match_full(regex, lines[line],
                                   (gssize)strnlen(lines[line], MOST_BYTES_SEARCHED_IN_A_LINE), 0,
                                   0, NULL, NULL))
                return g_strdup_printf("%s:%d", file->name, line + 1);
    }
    return g_strdup("");
}

/* A bare word in quotes is more often a key than a folder, so that must look like a path. */
static char *pattern_for(const char *name) {
    g_autofree char *word = g_regex_escape_string(name, -1);
    g_autofree char *imported = g_strdup_printf("^\\s*(import|from) +([\\w.]*\\.)?%s\\b", word);
    if (strchr(name, '.'))
        return g_strdup_printf("^[^#]*[\"'/]%s[\"'/]", word);
    return g_strdup_printf(
        "%s|^[^#]*([\"'/]%s/|(/ *|(open|Path|listdir)\\(|join\\(.*)[\"']%s[\"'])", imported, word,
        word);
}

void lines_find_reaches(const Bot *bot, ReachFound found, void *context) {
    for (guint i = 0, tried = 0;
         bot->left_out && i < bot->left_out->len && tried < MOST_PATHS_TRIED; i++) {
        const char *path = bot->left_out->pdata[i];
        g_autofree char *name = g_path_get_basename(path);
        if (g_str_has_suffix(name, ".py"))
            name[strlen(name) - strlen(".py")] = '\0';
        if (!*name || name[0] == '.' || !program_mentions(bot->program, name))
            continue;
        tried++;
        g_autofree char *pattern = pattern_for(name);
        g_autofree char *where = lines_find(bot->program, pattern);
        if (*where)
            found(context, where, path);
    }
}
