#include "bots/scales.h"

#include "bots/examples.h"
#include "bots/local.h"
#include "bots/manifest.h"
#include "core/list.h"
#include "replay/rules_json.h"
#include "support/embedded.h"
#include "support/files.h"
#include "support/text.h"

#include <math.h>

#define SCALE_FILE "scale.json"

enum { SCALE_FORMAT = 1, MOST_ABOUT_CHARACTERS = 300, MOST_RATING = 100000 };

extern const EmbeddedFile SCALES[];

static const EmbeddedFile *find_built_in(const char *name) {
    g_autofree char *file = g_strconcat(name, "/" SCALE_FILE, NULL);
    return embedded_find(SCALES, file);
}

static Bot *read_opponent(const char *scale, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(scale, folder, NULL);
    return find_built_in(scale) ? bot_from_embedded(SCALES, path) : bot_from_path(path, error);
}

static bool read_step(ScaleFolder *folder, const char *place, json_t *row, GError **error) {
    const char *name, *about = "", *hash, *subfolder;
    double rating;
    json_error_t problem;
    if (json_unpack_ex(row, &problem, 0, "{ss ss ss sF s?s}", "name", &name, "folder", &subfolder,
                       "source_hash", &hash, "rating", &rating, "about", &about) != 0)
        return fail(error, FAILURE_INPUT, "an opponent is incomplete: %s", problem.text);
    Step *steps = folder->scale.steps;
    if (fabs(rating) > MOST_RATING || (steps && rating < arrlast(steps).rating))
        return fail(error, FAILURE_INPUT,
                    "the opponents must be listed from the lowest rating to the highest, and %s's "
                    "rating is out of order or out of range",
                    name);
    if (!text_matches("^[\\w-]+\\z", subfolder))
        return fail(error, FAILURE_INPUT, "'%s' is not the name of a subfolder", subfolder);
    Bot *bot = read_opponent(place, subfolder, error);
    if (!bot)
        return false;
    g_ptr_array_add(folder->bots, bot);
    g_autofree char *line = text_line(about, MOST_ABOUT_CHARACTERS);
    scale_add_step(&folder->scale, bot->name, line, rating);
    return g_str_equal(hash, bot->source_hash) ||
           fail(error, FAILURE_INPUT,
                "the code of %s has changed since it was rated. Restore it, or make a new scale",
                name);
}

static bool read_scale(ScaleFolder *folder, const char *place, GBytes *content, GError **error) {
    json_error_t problem;
    gsize size = g_bytes_get_size(content);
    const char *text = text_skip_bom(g_bytes_get_data(content, NULL), &size), *name;
    g_autoptr(json_t) object = json_loadb(text, size, 0, &problem);
    json_t *rules, *rows;
    int format;
    if (!object || json_unpack_ex(object, &problem, 0, "{si ss so so}", "format", &format, "name",
                                  &name, "rules", &rules, "opponents", &rows) != 0)
        return fail(error, FAILURE_INPUT, "%s", problem.text);
    if (format != SCALE_FORMAT)
        return fail(error, FAILURE_INPUT, "its format is %d, which needs a newer botarena", format);
    if (json_array_size(rows) < 2 || json_array_size(rows) > SCALE_MOST_STEPS)
        return fail(error, FAILURE_INPUT, "it must have 2 to %d opponents", SCALE_MOST_STEPS);
    folder->scale.name = text_line(name, NAME_MOST_CHARACTERS);
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (!read_step(folder, place, json_array_get(rows, i), error))
            return false;
    return rules_from_json(rules, &folder->rules, error);
}

ScaleFolder *scale_open(const char *name, GError **error) {
    const EmbeddedFile *built_in = find_built_in(name);
    g_autofree char *path = g_build_filename(name, SCALE_FILE, NULL);
    if (!built_in && !g_file_test(path, G_FILE_TEST_EXISTS))
        return fail_null(error, FAILURE_USAGE,
                         "there is no scale '%s': give hill-1, standard-1, brawl-1, or a folder "
                         "that --new-scale made",
                         name);
    g_autoptr(GBytes) content = built_in ? g_bytes_new_static(built_in->data, built_in->size)
                                         : file_read(path, PROGRAM_MOST_BYTES, error);
    g_autoptr(ScaleFolder) folder = g_new0(ScaleFolder, 1);
    folder->bots = bot_list_new();
    if (content && read_scale(folder, name, content, error))
        return g_steal_pointer(&folder);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

ScaleFolder *scale_for_rules(const Rules *rules, GError **error) {
    if (!rules_name(rules))
        return fail_null(error, FAILURE_USAGE,
                         "only the standard, brawl and hill rules have a built-in scale. For other "
                         "rules, make one with `botarena rate --new-scale DIR BOT...`");
    g_autofree char *name = g_strconcat(rules_name(rules), "-1", NULL);
    return scale_open(name, error);
}

void scale_copy_steps(const ScaleFolder *from, Scale *to) {
    to->name = g_strdup(from->scale.name);
    for (int i = 0; i < arrlen(from->scale.steps); i++) {
        const Step *step = &from->scale.steps[i];
        scale_add_step(to, step->name, step->about, step->rating);
    }
}

char *scale_hash(const ScaleFolder *folder) {
    g_autoptr(GString) facts = g_string_new(NULL);
    for (int i = 0; i < RULE_COUNT; i++)
        if (rules_get(&folder->rules, &RULE_TABLE[i]) != RULE_TABLE[i].standard)
            g_string_append_printf(facts, "%s %a\n", RULE_TABLE[i].key,
                                   rules_get(&folder->rules, &RULE_TABLE[i]));
    for (guint i = 0; i < folder->bots->len; i++)
        g_string_append_printf(facts, "%s %a\n", ((Bot *)folder->bots->pdata[i])->source_hash,
                               folder->scale.steps[i].rating);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts->str, -1);
}

/* Returns the name of a step's subfolder. This is the opponent's name if that is a plain word. For
 * any other name, such as "../x", it is the step's number. */
static char *subfolder_of(const ScaleFolder *folder, guint step) {
    const char *name = folder->scale.steps[step].name;
    return text_matches("^[A-Za-z][A-Za-z0-9_-]*\\z", name) ? g_strdup(name)
                                                            : g_strdup_printf("%02u", step + 1);
}

json_t *scale_json(const ScaleFolder *folder) {
    json_t *rows = json_array();
    for (guint i = 0; i < folder->bots->len; i++) {
        const Step *step = &folder->scale.steps[i];
        g_autofree char *subfolder = subfolder_of(folder, i);
        items_add(rows, "{ss so ss ss ss}", "name", step->name, "rating", number_json(step->rating),
                  "about", step->about, "folder", subfolder, "source_hash",
                  ((Bot *)folder->bots->pdata[i])->source_hash);
    }
    return json_pack("{si ss so so}", "format", SCALE_FORMAT, "name", folder->scale.name, "rules",
                     rules_to_json(&folder->rules), "opponents", rows);
}

static bool write_under(const char *top, const char *name, const void *data, gsize size,
                        GError **error) {
    g_autofree char *path = g_build_filename(top, name, NULL), *parent = g_path_get_dirname(path);
    return folder_make(parent, error) && file_write(path, data, size, error);
}

static bool write_bot(const Bot *bot, const char *folder, GError **error) {
    g_autofree char *name = manifest_line("name", bot->name), *llm = manifest_line("llm", bot->llm);
    g_autoptr(GString) manifest = g_string_new(name);
    g_string_append(manifest, *bot->llm ? llm : "");
    if (bot->include) {
        g_autoptr(json_t) patterns = texts_json(bot->include);
        g_autofree char *list = json_dumps(patterns, 0);
        g_string_append_printf(manifest, "include: %s\n", list);
    }
    for (guint i = 0; i < bot->program->files->len; i++) {
        const SourceFile *file = program_file(bot->program, i);
        if (!write_under(folder, file->name, g_bytes_get_data(file->content, NULL),
                         g_bytes_get_size(file->content), error))
            return false;
    }
    return write_under(folder, "bot.yaml", manifest->str, manifest->len, error);
}

bool scale_write(const ScaleFolder *folder, const char *path, GError **error) {
    for (guint i = 0; i < folder->bots->len; i++) {
        g_autofree char *subfolder = subfolder_of(folder, i);
        g_autofree char *place = g_build_filename(path, subfolder, NULL);
        if (!write_bot(folder->bots->pdata[i], place, error))
            return false;
    }
    g_autoptr(json_t) object = scale_json(folder);
    g_autofree char *json = json_dumps(object, JSON_INDENT(2)),
                    *text = g_strconcat(json, "\n", NULL);
    return write_under(path, SCALE_FILE, text, strlen(text), error);
}

void scale_folder_free(ScaleFolder *folder) {
    scale_clear(&folder->scale);
    g_ptr_array_unref(folder->bots);
    g_free(folder);
}
