#include "authoring/check.h"

/* The most paths that add_paths_left_out() searches for. Each search is a pass over all of the
 * bot's code. */
enum { MOST_PATHS_TRIED = 200 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checker, checker_clear)

static bool play_check_match(Checker *checker, Sandbox *sandbox, Program *program, bool portable,
                             GError **error) {
    WorkersPlan plan = {.rules = &checker->rules,
                        .programs = {program, program},
                        .random_seeds = {checker->number, checker->number},
                        .checks = portable ? CHECKS_PORTABLE : CHECKS_FIELDS,
                        .take_note = checker_take_note,
                        .context = checker};
    bool unloaded[SIDES];
    g_autoptr(Workers) workers = workers_start(sandbox, &plan, unloaded, error);
    if (!workers)
        return false;
    checker_loaded(checker, unloaded, workers_usage(workers, 0).own_us);
    for (State state; checker_next_state(checker, workers_usage(workers, 0).own_us, &state);) {
        Decision twins[SIDES];
        if (!workers_decide(workers, (State[]){state, state}, twins, error))
            return false;
        checker_step(checker, twins);
    }
    Usage usage[SIDES];
    if (!workers_finish(workers, usage, error))
        return false;
    checker_end(checker, usage[0].own_us, usage[0].slowest_call_us);
    return true;
}

static SourceText *python_of(const Program *program) {
    SourceText *files = NULL;
    for (guint i = 0; i < program->files->len; i++) {
        const SourceFile *file = program_file(program, i);
        gsize size;
        const char *text = g_bytes_get_data(file->content, &size);
        if (g_str_has_suffix(file->name, ".py") && size > 0)
            arrput(files, ((SourceText){g_strdup(file->name), g_strndup(text, size)}));
    }
    return files;
}

/* Returns a regular expression for code that uses the file or folder `name`. A quoted word with no
 * dot is more often a dictionary key than a folder, so such a name matches only in an import or
 * where it is used like a path. */
static char *pattern_for(const char *name) {
    g_autofree char *word = g_regex_escape_string(name, -1);
    if (strchr(name, '.'))
        return g_strdup_printf("^[^#]*[\"'/]%s[\"'/]", word);
    return g_strdup_printf("^\\s*(import|from) +([[:alnum:]_.]*\\.)?%s\\b|"
                           "^[^#]*([\"'/]%s/|(/ *|(open|Path|listdir)\\(|join\\(.*)[\"']%s[\"'])",
                           word, word, word);
}

/* Warns of each file or folder that the bot's code mentions, and that exists in the bot's folder
 * but was left out of the bot. */
static void add_paths_left_out(CheckFinding **findings, const Bot *bot, const SourceText *files) {
    for (guint i = 0, tried = 0;
         bot->left_out && i < bot->left_out->len && tried < MOST_PATHS_TRIED; i++) {
        g_autofree char *name = g_path_get_basename(bot->left_out->pdata[i]);
        if (g_str_has_suffix(name, ".py"))
            name[strlen(name) - strlen(".py")] = '\0';
        if (!*name || name[0] == '.' || !program_mentions(bot->program, name))
            continue;
        tried++;
        g_autofree char *pattern = pattern_for(name), *where = lines_find(files, pattern);
        g_autofree char *path = text_line(bot->left_out->pdata[i], 200);
        g_autofree char *text = g_strdup_printf(
            "%s is in the bot's folder but is no part of the bot, which plays without "
            "it. To use it, list it under `include:` in bot.yaml, with every other "
            "file that the bot needs beside bot.py",
            path);
        if (*where && arrlen(*findings) < MOST_FINDINGS)
            findings_add(findings, (CheckFinding){.is_error = false,
                                                  .cause = "not_included",
                                                  .where = where,
                                                  .message = text,
                                                  .count = 1});
    }
}

CheckReport *check_bot(Sandbox *sandbox, const Bot *bot, const Rules *rules, bool portable,
                       GError **error) {
    g_auto(Checker) checker = checker_begin(rules, portable);
    if (!sandbox_wait_ready(sandbox, error))
        return NULL;
    while (checker_next(&checker))
        if (!play_check_match(&checker, sandbox, bot->program, portable, error))
            return NULL;
    SourceText *files = python_of(bot->program);
    CheckReport *report = check_report(&checker, files, bot->assumptions);
    if (bot->warning)
        findings_add(&report->findings, (CheckFinding){.is_error = false,
                                                       .cause = "manifest",
                                                       .where = bot->warning_place,
                                                       .message = bot->warning,
                                                       .count = 1});
    add_paths_left_out(&report->findings, bot, files);
    source_texts_free(files);
    for (int i = 0; i < arrlen(report->findings); i++) {
        g_autofree char *where = report->findings[i].where;
        report->findings[i].where = bot_locate(bot, where);
    }
    return report;
}
