#include "forge_files.h"

#include "authoring/round.h"
#include "bots/manifest.h"
#include "support/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool forge_save(const char *folder, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, text, strlen(text), error);
}

char *forge_load(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

static bool has_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *forge_unfinished_round(const char *folder, int *number) {
    for (*number = 1;; ++*number) {
        g_autofree char *path = g_strdup_printf("%s/forge/round-%02d", folder, *number);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return NULL;
        if (has_file(path, "prompt.md") && !has_file(path, "score.json"))
            return g_steal_pointer(&path);
    }
}

GBytes *forge_copy(const char *path, const char *folder, GError **error) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *copy = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) content = file_read(path, PROGRAM_MOST_BYTES, error);
    return content && file_write(copy, g_bytes_get_data(content, NULL), g_bytes_get_size(content),
                                 error)
               ? g_steal_pointer(&content)
               : NULL;
}

char *forge_next_round(const char *folder, int *number, GError **error) {
    for (*number = 1;; ++*number) {
        g_autofree char *path = g_strdup_printf("%s/forge/round-%02d", folder, *number);
        if (mkdir(path, 0777) == 0)
            return g_steal_pointer(&path);
        if (errno != EEXIST)
            return fail_errno_null(error, FAILURE_HOST, "cannot create %s", path);
    }
}

/* Edits the YAML as text, because parsing and rewriting it would lose its comments. */
static void set_key(GString *yaml, const char *key, const char *text) {
    g_autofree char *pattern =
        g_strdup_printf("^[\"']?%s[\"']?[ \\t]*:.*\\n(([ \\t].*|\\r)?\\n)*+", key);
    g_autoptr(GRegex) entry =
        g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
    g_autofree char *line = manifest_line(key, text);
    if (yaml->len > 0 && !g_str_has_suffix(yaml->str, "\n"))
        g_string_append_c(yaml, '\n');
    g_autofree char *others = g_regex_replace_literal(entry, yaml->str, -1, 0, "", 0, NULL);
    g_string_printf(yaml, "%s%s", others ? others : yaml->str, line);
}

static Bot *read_manifest(const GString *yaml, const char *path, GError **error) {
    g_autoptr(Bot) bot = bot_new();
    g_autoptr(GBytes) bytes = g_bytes_new(yaml->str, yaml->len);
    return manifest_read(bot, path, bytes, error) ? g_steal_pointer(&bot) : NULL;
}

static bool update_manifest(const char *path, const char *name, const char *idea, const char *model,
                            const char *archive, GError **error) {
    g_autoptr(GBytes) old = !g_file_test(path, G_FILE_TEST_EXISTS) ? g_bytes_new_static("", 0)
                            : archive ? forge_copy(path, archive, error)
                                      : file_read(path, PROGRAM_MOST_BYTES, error);
    if (!old)
        return false;
    g_autoptr(GString) yaml =
        g_string_new_len(g_bytes_get_data(old, NULL), (gssize)g_bytes_get_size(old));
    g_autoptr(Bot) before = read_manifest(yaml, path, error);
    if (!before)
        return false;
    if (!before->name)
        set_key(yaml, "name", name);
    if ((model && archive) || !before->llm)
        set_key(yaml, "llm", model ? model : "unknown");
    if (archive || !before->prompt)
        set_key(yaml, "prompt", idea);
    g_autoptr(Bot) after = read_manifest(yaml, path, NULL);
    if (!after || after->undeclared || !after->prompt ||
        (before->name && !g_str_equal(before->name, after->name)))
        return fail(error, FAILURE_INPUT,
                    "cannot add the idea to %s: save it as UTF-8, with one `key: value` a line",
                    path);
    return file_write(path, yaml->str, yaml->len, error);
}

bool forge_describe_round(const char *round, const char *idea, const char *model, GError **error) {
    g_autofree char *name = g_path_get_basename(round);
    g_autofree char *path = g_build_filename(round, "bot.yaml", NULL);
    return update_manifest(path, name, idea, model, NULL, error);
}

bool forge_describe(const char *folder, const char *idea, const char *model, const char *archive,
                    GError **error) {
    g_autofree char *rounds = g_build_filename(folder, "forge", NULL);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *short_path = g_build_filename(folder, "bot.yml", NULL);
    g_autofree char *path = g_build_filename(folder, "bot.yaml", NULL);
    return folder_make(rounds, error) &&
           update_manifest(g_file_test(short_path, G_FILE_TEST_EXISTS) ? short_path : path, name,
                           idea, model, archive, error);
}

static int compare_numbers(const void *a, const void *b) {
    return (*(Round *const *)a)->number - (*(Round *const *)b)->number;
}

GPtrArray *forge_read_rounds(const char *folder) {
    GPtrArray *rounds = g_ptr_array_new_with_free_func((GDestroyNotify)round_free);
    g_autofree char *parent = g_build_filename(folder, "forge", NULL);
    g_autoptr(GPtrArray) names = folder_list(parent, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(parent, names->pdata[i], NULL);
        Round *round = round_read(path);
        if (round)
            g_ptr_array_add(rounds, round);
    }
    g_ptr_array_sort(rounds, compare_numbers);
    return rounds;
}

int forge_count_answers(const char *folder) {
    g_autoptr(GPtrArray) rounds = forge_read_rounds(folder);
    int answers = 0;
    for (guint i = 0; i < rounds->len; i++)
        answers += round_had_answer(rounds->pdata[i]);
    return answers;
}

bool forge_check_made_by(const char *folder, const char *idea, const char *model, GError **error) {
    g_autofree char *path = g_build_filename(folder, "bot.yaml", NULL);
    g_autoptr(GBytes) content = file_read(path, PROGRAM_MOST_BYTES, NULL);
    g_autoptr(GString) yaml = g_string_new(NULL);
    set_key(yaml, "llm", model ? model : "unknown");
    set_key(yaml, "prompt", idea);
    g_autoptr(Bot) wanted = read_manifest(yaml, path, NULL);
    g_autoptr(Bot) found = bot_new();
    if (!content || !wanted || !manifest_read(found, path, content, NULL))
        return true;
    bool same_idea = g_strcmp0(found->prompt, wanted->prompt) == 0;
    return (same_idea && g_strcmp0(found->llm, wanted->llm) == 0) ||
           fail(error, FAILURE_USAGE,
                "%s was made with another --%s, and samples must be alike: give the same value, or "
                "use another folder",
                folder, same_idea ? "model" : "idea");
}
