#include "bots/draft.h"

#include "bots/manifest.h"
#include "coach/include.h"
#include "replay/file.h"
#include "support/text.h"

#include <string.h>

const char *const MANIFEST_NAMES[] = {"bot.yaml", "bot.yml", NULL};

Draft draft_begin(const char *origin) {
    Draft draft = {.bot = bot_new()};
    draft.bot->origin = g_strdup(origin);
    draft.bot->program = program_new();
    draft.bot->left_out = texts_new();
    return draft;
}

void draft_clear(Draft *draft) {
    g_clear_pointer(&draft->bot, bot_free);
    g_free(draft->manifest_name);
    g_bytes_unref(draft->manifest);
    g_clear_pointer(&draft->include, g_ptr_array_unref);
    g_free(draft->llm);
    g_free(draft->near_miss);
    g_free(draft->misnamed_manifest);
}

static bool is_manifest(const char *name) {
    return g_strv_contains(MANIFEST_NAMES, name);
}

static bool is_sibling(const char *path) {
    /* Skip names with a leading dot, which are stray files from editors and macOS. */
    return g_str_has_suffix(path, ".py") && path[0] != '.' && !strchr(path, '/');
}

bool draft_wants(const Draft *draft, const char *path, bool is_folder) {
    if (!draft->include || draft->bot->single_file || g_str_equal(path, "bot.py"))
        return !is_folder && is_sibling(path);
    for (guint i = 0; i < draft->include->len && !is_manifest(path); i++)
        if (include_names(draft->include->pdata[i], path, is_folder))
            return true;
    return false;
}

bool draft_search(Draft *draft, const char *path, GError **error) {
    if (strlen(path) > PATH_MOST_BYTES)
        return fail(error, FAILURE_INPUT,
                    "%s: the path %.60s… is longer than the limit of %d bytes", draft->bot->origin,
                    path, PATH_MOST_BYTES);
    return ++draft->searched <= MOST_PATHS_SEARCHED ||
           fail(error, FAILURE_INPUT,
                "%s: the folders in `include` hold more than the limit of %d paths: name fewer",
                draft->bot->origin, MOST_PATHS_SEARCHED);
}

static int count_siblings(const Program *program) {
    int count = 0;
    for (guint i = 0; i < program->files->len; i++)
        count += is_sibling(program_file(program, i)->name);
    return count;
}

static bool has_file(const Program *program, const char *name) {
    for (guint i = 0; i < program->files->len; i++)
        if (g_str_equal(program_file(program, i)->name, name))
            return true;
    return false;
}

bool draft_admit(const Draft *draft, const char *name, gsize size, GError **error) {
    const Bot *bot = draft->bot;
    if (is_manifest(name))
        return size <= MANIFEST_MOST_BYTES ||
               fail(error, FAILURE_INPUT, "%s/%s is larger than the limit of %d KiB", bot->origin,
                    name, MANIFEST_MOST_BYTES >> 10);
    if (has_file(bot->program, name)) /* this can happen only in a hand-crafted git tree */
        return fail(error, FAILURE_INPUT, "%s has two files at %s", bot->origin, name);
    if (bot->program->files->len == PROGRAM_MOST_FILES)
        return fail(error, FAILURE_INPUT, "%s includes more than the limit of %d files",
                    bot->origin, PROGRAM_MOST_FILES);
    if (is_sibling(name) && count_siblings(bot->program) > PROGRAM_MOST_SIBLINGS)
        return fail(error, FAILURE_INPUT,
                    "%s has more than the limit of %d .py files beside bot.py: move the others to "
                    "a subfolder",
                    bot->origin, PROGRAM_MOST_SIBLINGS);
    return size <= PROGRAM_MOST_BYTES - bot->program->size ||
           fail(error, FAILURE_INPUT, "%s: with %s, the bot's files pass the limit of 1 MiB",
                bot->origin, name);
}

/* Stores the manifest in the draft. A parse error is ignored here, which leaves `include` unset,
 * and draft_finish() reports the error later. */
static void take_manifest(Draft *draft, const char *name, GBytes *manifest) {
    g_autoptr(Bot) described = bot_new();
    manifest_read(described, "", manifest, NULL);
    draft->manifest_name = g_strdup(name);
    draft->manifest = g_bytes_ref(manifest);
    draft->include = g_steal_pointer(&described->include);
    draft->withdrawn = described->withdrawn;
    draft->llm = g_steal_pointer(&described->llm);
}

bool draft_add(Draft *draft, const char *name, GBytes *content, GError **error) {
    if (!draft_admit(draft, name, g_bytes_get_size(content), error))
        return false;
    if (!is_manifest(name)) {
        program_add(draft->bot->program, name, content);
    } else if (!draft->manifest) {
        take_manifest(draft, name, content);
    } else if (!g_bytes_equal(content, draft->manifest)) {
        return fail(error, FAILURE_INPUT,
                    "%s has both bot.yaml and bot.yml, and they differ: keep one",
                    draft->bot->origin);
    }
    return true;
}

static bool resembles(const char *pattern, const char *path) {
    return g_regex_match_simple(pattern, path, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static char *suggest_renaming(const char *path, const char *name) {
    return g_strdup_printf("It has %s%s: rename it to %s", path,
                           g_ascii_strcasecmp(path, name) == 0 ? ", and letter case matters" : "",
                           name);
}

void draft_notice(Draft *draft, const char *path) {
    if (g_str_equal(path, "bot.py") || is_manifest(path))
        return;
    if (draft->bot->left_out->len < MOST_PATHS_NOTICED)
        g_ptr_array_add(draft->bot->left_out, g_strdup(path));
    if (!strcasestr(path, "bot"))
        return;
    if (!draft->misnamed_manifest && resembles("^bot[^/]*\\.(ya?ml|yam|json)(\\.\\w+)?$", path))
        draft->misnamed_manifest = suggest_renaming(path, "bot.yaml");
    else if (!draft->near_miss && g_str_has_suffix(path, "/bot.py"))
        draft->near_miss = g_strdup_printf("It is in a subfolder, as %s: move it to the top%s",
                                           path, draft->from_git ? "" : ", or give that folder");
    else if (!draft->near_miss && resembles("^bot(\\.py(\\.\\w+)?|\\.txt)$", path))
        draft->near_miss = suggest_renaming(path, "bot.py");
}

static char *explain_no_bot(const Draft *draft) {
    const Program *program = draft->bot->program;
    for (guint i = 0; !draft->near_miss && i < program->files->len; i++) {
        const SourceFile *file = program_file(program, i);
        gsize size;
        const void *source = g_bytes_get_data(file->content, &size);
        if (is_sibling(file->name) &&
            (program->files->len == 1 ||
             (size > 0 && memmem(source, size, "def decide", strlen("def decide")))))
            return suggest_renaming(file->name, "bot.py");
    }
    return g_strdup(draft->near_miss ? draft->near_miss
                                     : "Add one that defines `decide(state, memory)`");
}

bool draft_has_bot(const Draft *draft) {
    return has_file(draft->bot->program, "bot.py");
}

/* Fails if an `include` pattern matches no file. Otherwise a typo, or a file that was never
 * committed, would go unnoticed. */
static bool check_patterns_found(const Draft *draft, GError **error) {
    const Program *program = draft->bot->program;
    for (guint i = 0; draft->include && !draft->bot->single_file && i < draft->include->len; i++) {
        const char *pattern = draft->include->pdata[i];
        bool found = is_manifest(pattern);
        for (guint file = 0; !found && file < program->files->len; file++)
            found = include_names(pattern, program_file(program, file)->name, false);
        if (!found)
            return fail(error, FAILURE_INPUT,
                        "%s: %s includes '%s', and no %sfile matches that. Write one path a line, "
                        "each after \"- \"",
                        draft->bot->origin, draft->manifest_name, pattern,
                        draft->from_git ? "committed " : "");
    }
    return true;
}

Bot *draft_finish(Draft *draft, const char *fallback_name, GError **error) {
    Bot *bot = draft->bot;
    if (!draft_has_bot(draft)) {
        g_autofree char *advice = explain_no_bot(draft);
        return fail_null(error, FAILURE_INPUT, "%s has no bot.py. %s", bot->origin, advice);
    }
    if (!draft->manifest && draft->misnamed_manifest)
        bot->undeclared = g_strconcat("there is no bot.yaml. ", draft->misnamed_manifest, NULL);
    else if (!draft->manifest)
        bot->undeclared = g_strdup("there is no bot.yaml: add one beside bot.py, with the lines "
                                   "`name: ...` and `llm: ...`");
    else if (!manifest_read(bot, draft->manifest_name, draft->manifest, error) ||
             !check_patterns_found(draft, error))
        return NULL;
    bot->name = bot->name ? bot->name : text_line(fallback_name, NAME_MOST_CHARACTERS);
    if (!*bot->name) {
        g_free(bot->name);
        bot->name = g_strdup("bot");
    }
    bot->llm = bot->llm ? bot->llm : g_strdup("");
    bot->source_hash = program_hash(bot->program);
    return g_steal_pointer(&draft->bot);
}
