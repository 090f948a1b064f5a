#include "coach/starter.h"

#include "fetch/fetch.h"
#include "replay/rules_json.h"
#include "support/files.h"
#include "support/template.h"
#include "support/text.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

json_t *prompt_values(const Rules *rules) {
    json_t *values = json_pack("{sf sf si sf sf}", "touching", 2 * rules->bot_radius, "cone_cos",
                               round(rules->angles.cone_cos * 1e4) / 1e4, "shot_period",
                               rules->ranged_cooldown + 1, "start_gap", 0.4 * rules->arena_size,
                               "all_shots", rules->ranged_uses * rules->ranged_damage);
    json_object_set_new(values, "python", json_string(SANDBOX_PYTHON));
    for (int i = 0; i < RULE_COUNT; i++)
        json_object_set_new(values, RULE_TABLE[i].key,
                            number_json(rules_get(rules, &RULE_TABLE[i])));
    return values;
}

static char *render(const char *template, const Rules *rules, const char *flags) {
    g_autoptr(json_t) values = prompt_values(rules);
    json_object_set_new(values, "flags", json_string(flags));
    GString *text = g_string_new(NULL);
    template_render(text, ARENA_FILES, template, values);
    return g_string_free(text, FALSE);
}

char *prompt_text(const Rules *rules) {
    return render("coach/texts/prompt.md", rules, "");
}

char *yaml_line(const char *key, const char *text) {
    g_autofree char *printable = text_printable(text);
    g_autoptr(json_t) value = json_string(printable);
    g_autofree char *quoted = json_dumps(value, JSON_ENCODE_ANY); /* JSON is YAML */
    return g_strdup_printf("%s: %s\n", key, quoted);
}

static bool exists(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return lstat(path, &(struct stat){0}) == 0;
}

static bool write_missing(const char *folder, const char *name, const char *text, json_t *report,
                          GError **error) {
    const char *present =
        g_str_equal(name, "bot.yaml") && exists(folder, "bot.yml") ? "bot.yml" : name;
    bool kept = exists(folder, present);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    json_array_append_new(json_object_get(report, kept ? "kept" : "created"), json_string(present));
    return kept || file_write(path, text, strlen(text), error);
}

static void set_number(GString *code, const char *before, double standard, double number) {
    g_autofree char *old = g_strdup_printf("%s%g", before, standard);
    g_autofree char *new = g_strdup_printf("%s%.15g", before, number);
    g_string_replace(code, old, new, 1);
}

static char *starter_code(const Rules *rules) {
    Rules standard = rules_standard();
    GString *code = g_string_new(embedded_find(ARENA_FILES, "coach/starter/bot.py")->data);
    set_number(code, "MELEE_RANGE = ", standard.melee_range, rules->melee_range);
    set_number(code, "SHOT_RANGE = ", standard.ranged_range, rules->ranged_range);
    set_number(code, "radians(", standard.cone_degrees, rules->cone_degrees);
    return g_string_free(code, FALSE);
}

json_t *starter_write(const char *folder, const Rules *rules, bool own_rules, GError **error) {
    g_autoptr(json_t) report = json_pack("{s[] s[]}", "created", "kept");
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *name_line = yaml_line("name", name);
    g_autofree char *manifest =
        g_strconcat(name_line, "llm: unknown  # the model that writes bot.py\n", NULL);
    g_autofree char *guide =
        render("coach/texts/AGENTS.md", rules, own_rules ? " --rules rules.json" : "");
    g_autofree char *code = starter_code(rules);
    g_autofree char *rules_text = rules_to_text(rules);
    bool written = folder_make(folder, error) &&
                   write_missing(folder, "bot.py", code, report, error) &&
                   (!own_rules || write_missing(folder, "rules.json", rules_text, report, error)) &&
                   write_missing(folder, "bot.yaml", manifest, report, error) &&
                   write_missing(folder, "__builtins__.pyi",
                                 embedded_find(ARENA_FILES, "coach/starter/__builtins__.pyi")->data,
                                 report, error) &&
                   write_missing(folder, "AGENTS.md", guide, report, error) &&
                   (exists(folder, ".git") || repository_create(absolute, error));
    return written ? g_steal_pointer(&report) : NULL;
}
