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
