#include "authoring/starter.h"

#include "authoring/prompt.h"
#include "bots/manifest.h"
#include "engine/state.h"
#include "fetch/fetch.h"
#include "replay/rules_json.h"
#include "support/files.h"

#include <string.h>
#include <sys/stat.h>

static bool exists(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return lstat(path, &(struct stat){0}) == 0;
}

bool starter_make_repository(const char *folder, GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    return exists(folder, ".git") || repository_create(absolute, error);
}

bool starter_write_missing(const char *folder, const char *name, const char *text,
                           StarterFiles *files, GError **error) {
    const char *present =
        g_str_equal(name, "bot.yaml") && exists(folder, "bot.yml") ? "bot.yml" : name;
    bool kept = exists(folder, present);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_ptr_array_add(kept ? files->kept : files->created, (char *)present);
    g_autofree char *parent = g_path_get_dirname(path);
    return kept || (folder_make(parent, error) && file_write(path, text, strlen(text), error));
}

static void set_number(GString *code, const char *before, double standard, double number) {
    g_autofree char *old = g_strdup_printf("%s%g", before, standard);
    g_autofree char *new = g_strdup_printf("%s%.15g", before, number);
    g_string_replace(code, old, new, 1);
}

#define CHASE                                                                                      \
    "    if distance > MELEE_RANGE:\n        return {\"type\": \"move_and_rotate\", \"dx\": dx, "  \
    "\"dy\": dy}, memory\n"

static char *starter_code(const Rules *rules) {
    Rules standard = rules_standard();
    GString *code = g_string_new(embedded_find(AUTHORING_FILES, "authoring/starter/bot.py")->data);
    if (rules->hill_radius > 0)
        g_string_replace(code, CHASE,
                         embedded_find(AUTHORING_FILES, "authoring/starter/hill.txt")->data, 1);
    set_number(code, "to_hill_y) > ", 0, rules->hill_radius / 2);
    set_number(code, "MELEE_RANGE = ", standard.melee_range, rules->melee_range);
    set_number(code, "SHOT_RANGE = ", standard.ranged_range, rules->ranged_range);
    set_number(code, "radians(", standard.cone_degrees, rules->cone_degrees);
    return g_string_free(code, FALSE);
}

// NOLINTNEXTLINE(misc-no-recursion): a record holds only numbers
static void declare(GString *out, const Layout *layout, int revision) {
    static const char *const types[] = {[FIELD_REAL] = "float",
                                        [FIELD_AMOUNT] = "float",
                                        [FIELD_WHOLE] = "int",
                                        [FIELD_ACTION] = "str"};
    g_autofree char *heading = g_strdup_printf("class %s(TypedDict):\n", layout->name);
    if (strstr(out->str, heading))
        return;
    for (const Field *field = layout->fields; field_is_in(field, revision); field++)
        if (field->layout)
            declare(out, field->layout, revision);
    g_string_append(out, heading);
    for (const Field *field = layout->fields; field_is_in(field, revision); field++)
        g_string_append_printf(out, "    %s: %s\n", field->key,
                               field->layout ? field->layout->name : types[field->type]);
    g_string_append_c(out, '\n');
}

static char *starter_types(const Rules *rules) {
    GString *types =
        g_string_new(embedded_find(AUTHORING_FILES, "authoring/starter/__builtins__.pyi")->data);
    g_autoptr(GString) state = g_string_new(NULL);
    declare(state, &STATE_LAYOUT, rules->revision);
    g_string_replace(types, "# {{state}}\n\n", state->str, 1);
    return g_string_free(types, FALSE);
}

bool starter_write(const char *folder, const Rules *rules, bool own_rules, StarterFiles *files,
                   GError **error) {
    *files = (StarterFiles){.created = g_ptr_array_new(), .kept = g_ptr_array_new()};
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *name_line = manifest_line("name", name);
    g_autofree char *manifest =
        g_strconcat(name_line, "llm: unknown  # the model that writes bot.py\n", NULL);
    g_autofree char *guide = prompt_for_agents(rules);
    g_autofree char *code = starter_code(rules), *types = starter_types(rules);
    g_autofree char *rules_text = rules_to_text(rules);
    return folder_make(folder, error) &&
           starter_write_missing(folder, "bot.py", code, files, error) &&
           (!own_rules || starter_write_missing(folder, "rules.json", rules_text, files, error)) &&
           starter_write_missing(folder, "bot.yaml", manifest, files, error) &&
           starter_write_missing(folder, "__builtins__.pyi", types, files, error) &&
           starter_write_missing(folder, "AGENTS.md", guide, files, error) &&
           /* The test goes in a subfolder, so that it does not become part of the bot. */
           starter_write_missing(
               folder, "tests/test_bot.py",
               embedded_find(AUTHORING_FILES, "authoring/starter/test_bot.py")->data, files,
               error) &&
           starter_make_repository(folder, error);
}

void starter_files_clear(StarterFiles *files) {
    g_clear_pointer(&files->created, g_ptr_array_unref);
    g_clear_pointer(&files->kept, g_ptr_array_unref);
}
