#include "hosting/hosting.h"

#include "bots/manifest.h"
#include "replay/rules_json.h"
#include "support/embedded.h"

extern const EmbeddedFile HOSTING_FILES[];

static const struct {
    const char *embedded, *path;
} FILES[] = {
    {"arena.yaml", "arena.yaml"},
    {"roster.txt", "roster.txt"},
    {"README.md", "README.md"},
    {"gitignore", ".gitignore"},
    {"workflow.yml", ".github/workflows/arena.yml"},
    {"enter.yml", ".github/ISSUE_TEMPLATE/enter.yml"},
    {"night.py", ".github/arena/night.py"},
    {"entries.py", ".github/arena/entries.py"},
    {"github.py", ".github/arena/github.py"},
};

bool hosting_knows_releases(void) {
    return BOTARENA_REPOSITORY[0] != '\0';
}

bool hosting_write(const char *folder, const Rules *rules, StarterFiles *files, GError **error) {
    *files = (StarterFiles){.created = g_ptr_array_new(), .kept = g_ptr_array_new()};
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *name_line = manifest_line("name", name);
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autoptr(GString) text =
            g_string_new(embedded_find(HOSTING_FILES, FILES[i].embedded)->data);
        g_string_replace(text, "@REPOSITORY@",
                         hosting_knows_releases() ? BOTARENA_REPOSITORY : "OWNER/botarena", 0);
        g_string_replace(text, "@VERSION@", BOTARENA_VERSION, 0);
        g_string_replace(text, "@NAME@", name_line, 1);
        if (!starter_write_missing(folder, FILES[i].path, text->str, files, error))
            return false;
    }
    g_autofree char *rules_text = rules ? rules_to_text(rules) : NULL;
    return (!rules || starter_write_missing(folder, "rules.json", rules_text, files, error)) &&
           starter_make_repository(folder, error);
}
