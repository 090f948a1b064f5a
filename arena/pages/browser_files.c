#include "pages/browser_files.h"

#include "bots/examples.h"
#include "bots/scales.h"
#include "replay/export.h"
#include "support/files.h"
#include "support/helper.h"
#include "support/json.h"
#include "support/text.h"

#include <string.h>

#define FOLDER "share/botarena/browser"
#define ARENA_FILE "arena.json"

/* scripts/build-browser writes this file last, so its presence means that the build is complete. */
#define LAST_FILE "licences.txt"

bool browser_files_check(GError **error) {
    g_autofree char *path = installed_path(FOLDER "/" LAST_FILE);
    return g_file_test(path, G_FILE_TEST_EXISTS) ||
           fail(error, FAILURE_HOST,
                "this build lacks core.wasm and Pyodide, which a try in a browser needs: run "
                "scripts/build-browser, and install again if this copy was installed");
}

GPtrArray *browser_file_names(GError **error) {
    g_autofree char *folder = installed_path(FOLDER);
    GPtrArray *names = folder_list(folder, error);
    if (names)
        texts_add(names, ARENA_FILE);
    return names;
}

/* Returns a JSON object that maps the name of each rule set to its rating scale. */
static json_t *scales_json(void) {
    json_t *scales = json_object();
    for (int set = 0; rules_name_at(set); set++) {
        Rules rules;
        rules_named(rules_name_at(set), &rules);
        g_autoptr(ScaleFolder) scale = scale_for_rules(&rules, NULL);
        json_object_set_new(scales, rules_name_at(set), scale_json(scale));
    }
    return scales;
}

/* Builds arena.json. `rusher` is listed first among the examples, because its matches are short
 * against any bot. When the rules have no scale, the visitor watches the match against the first
 * example. */
static GBytes *describe_arena(const Brand *brand) {
    g_autoptr(GPtrArray) names = built_in_names();
    json_t *examples = json_array();
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(Bot) bot = bot_from_example(names->pdata[i]);
        gsize size;
        const char *code = g_bytes_get_data(program_file(bot->program, 0)->content, &size);
        json_array_insert_new(examples, g_str_equal(bot->name, "rusher") ? 0 : i,
                              json_pack("{ss ss ss% sb}", "name", bot->name, "llm", bot->llm,
                                        "code", code, size, "usual", bot_is_example(bot->name)));
    }
    g_autoptr(json_t) arena = json_pack("{so so so}", "examples", examples, "scales", scales_json(),
                                        "viewer", export_materials(brand));
    char *text = json_dumps(arena, JSON_COMPACT);
    return g_bytes_new_take(text, strlen(text));
}

GBytes *browser_file(const Brand *brand, const char *name) {
    if (g_str_equal(name, ARENA_FILE))
        return describe_arena(brand);
    g_autofree char *folder = installed_path(FOLDER), *path = g_build_filename(folder, name, NULL);
    g_autoptr(GMappedFile) file =
        text_matches("^\\w[\\w.-]*\\z", name) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
}
