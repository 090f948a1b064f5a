#include "coach/answer.h"

#include <string.h>

enum { MOST_CANDIDATES = 4 };

typedef struct {
    size_t indent, length;
    char mark;
    const char *language;
} Fence;

static bool read_fence(const char *line, Fence *fence) {
    size_t indent = strspn(line, " \t");
    char mark[] = {line[indent] == '~' ? '~' : '`', '\0'};
    *fence = (Fence){indent, strspn(line + indent, mark), mark[0]};
    fence->language = line + indent + fence->length + strspn(line + indent + fence->length, " \r");
    return fence->length >= 3 && !strchr(fence->language, '`');
}

/* Reads from the line after an opening fence, to its closing one or, if the answer was cut off, the
 * end. */
static char *read_block(char ***rest, const Fence *opening, bool *cut_off) {
    GString *code = g_string_new(NULL);
    *cut_off = true;
    for (Fence fence; **rest && *cut_off;) {
        const char *line = *(*rest)++;
        if (read_fence(line, &fence) && fence.mark == opening->mark &&
            fence.length >= opening->length && fence.indent <= opening->indent + 3 &&
            !*fence.language)
            *cut_off = false;
        else
            g_string_append_printf(code, "%s\n", line + MIN(opening->indent, strspn(line, " \t")));
    }
    return g_string_free(code, FALSE);
}

static GPtrArray *python_blocks(const char *answer, bool *cut_off) {
    *cut_off = false;
    GPtrArray *blocks = g_ptr_array_new_null_terminated(4, g_free, TRUE);
    g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
    for (char **rest = lines; *rest;) {
        Fence fence;
        if (!read_fence(*rest++, &fence))
            continue;
        g_autofree char *code = read_block(&rest, &fence, cut_off);
        if (!*fence.language || strcasestr(fence.language, "py"))
            g_ptr_array_add(blocks, g_steal_pointer(&code));
    }
    return blocks;
}

static void consider(GPtrArray *candidates, const char *code) {
    if (strstr(code, "def decide") && candidates->len < MOST_CANDIDATES)
        g_ptr_array_add(candidates, g_strdup(code));
}

/* A whole bot is longer than an excerpt of it, and a later one of like length is a correction. */
static void consider_blocks(GPtrArray *candidates, const GPtrArray *blocks) {
    size_t longest = 0;
    for (guint i = 0; i < blocks->len; i++)
        if (strstr(blocks->pdata[i], "def decide"))
            longest = MAX(longest, strlen(blocks->pdata[i]));
    for (guint i = blocks->len; i-- > 0;)
        if (strlen(blocks->pdata[i]) >= longest / 2 && candidates->len < MOST_CANDIDATES - 1)
            consider(candidates, blocks->pdata[i]);
}

/* From the first line that starts like Python to the last one that is indented. */
static char *without_prose(const char *answer) {
    g_autoptr(GRegex) code =
        g_regex_new("^(\"\"\"|import \\w|from \\S+ import |def \\w|class \\w|\\w+ = )",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    int start = 0;
    if (g_regex_match(code, answer, 0, &found))
        g_match_info_fetch_pos(found, 0, &start, NULL);
    const char *end = answer + start;
    for (const char *line = end; *line; line = strchrnul(line + 1, '\n'))
        if (g_str_has_prefix(line, "\n ") || g_str_has_prefix(line, "\n\t"))
            end = strchrnul(line + 1, '\n');
    return g_strdup_printf("%.*s\n", (int)(end - answer - start), answer + start);
}

/* Without the drafts that reasoning models print first, a terminal's escapes, or the spinner that
 * those erase. */
static char *final_text(const char *answer) {
    const char *thought_end = g_strrstr(answer, "</think>");
    answer = thought_end ? thought_end + strlen("</think>") : answer;
    g_autoptr(GRegex) escapes =
        g_regex_new("^.*\\e\\[(2K|1G)|\\e\\[[0-?]*+[@-~]",
                    G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
    char *text = g_regex_replace_literal(escapes, answer, -1, 0, "", 0, NULL);
    return text ? text : g_strdup(answer);
}

bool answer_is_cut_off(const char *answer) {
    bool cut_off;
    g_autofree char *text = final_text(answer);
    g_ptr_array_unref(python_blocks(text, &cut_off));
    return cut_off;
}

GPtrArray *answer_candidates(const char *whole) {
    bool cut_off;
    g_autofree char *answer = final_text(whole);
    GPtrArray *candidates = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) blocks = python_blocks(answer, &cut_off);
    g_autofree char *joined = g_strjoinv("\n", (char **)blocks->pdata);
    consider_blocks(candidates, blocks);
    if (blocks->len != 1)
        consider(candidates, blocks->len ? joined : answer);
    g_autofree char *trimmed = blocks->len == 0 ? without_prose(answer) : NULL;
    if (trimmed && !g_str_equal(trimmed, answer))
        consider(candidates, trimmed);
    return candidates;
}
