#include "bots/examples.h"

#include "bots/draft.h"
#include "support/embedded.h"
#include "support/text.h"

#include <string.h>

extern const EmbeddedFile EXAMPLES[];

GPtrArray *example_names(void) {
    GPtrArray *names = texts_new();
    for (const EmbeddedFile *file = EXAMPLES; file->name; file++)
        if (g_str_has_suffix(file->name, "/bot.py"))
            g_ptr_array_add(names, g_path_get_dirname(file->name));
    return names;
}

bool bot_is_example(const char *name) {
    g_autofree char *code = g_strconcat(name, "/bot.py", NULL);
    return embedded_find(EXAMPLES, code) != NULL;
}

Bot *bot_from_example(const char *name) {
    g_auto(Draft) draft = draft_begin(name);
    g_autofree char *prefix = g_strconcat(name, "/", NULL);
    for (const EmbeddedFile *file = EXAMPLES; file->name; file++) {
        if (!g_str_has_prefix(file->name, prefix))
            continue;
        g_autoptr(GBytes) content = g_bytes_new_static(file->data, file->size);
        draft_add(&draft, file->name + strlen(prefix), content, NULL);
    }
    return draft_finish(&draft, name, NULL);
}

static void *index_models(void *unused) {
    (void)unused;
    GHashTable *by_hash = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = example_names();
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(Bot) bot = bot_from_example(names->pdata[i]);
        g_hash_table_insert(by_hash, g_strdup(bot->source_hash), g_strdup(bot->llm));
    }
    return by_hash;
}

bool example_has_identity(const Identity *who) {
    static GOnce once = G_ONCE_INIT;
    GHashTable *models = g_once(&once, index_models, NULL);
    return who->source_hash &&
           g_strcmp0(g_hash_table_lookup(models, who->source_hash), who->llm) == 0;
}
