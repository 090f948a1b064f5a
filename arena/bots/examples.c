#include "bots/examples.h"

#include "bots/draft.h"
#include "support/embedded.h"
#include "support/text.h"

#include <string.h>

extern const EmbeddedFile EXAMPLES[], RIVALS[];

#define MODEL "Claude"

/* The source hashes of earlier releases' examples, which ledgers still hold. Those versions did not
 * know the hill rules. */
static const char *const FORMER_HASHES[] = {
    "5475279dc277e40d9d7c89b989e46875b3479060e2d8fa74d61ee46f275df87b",
    "96bd37e0d2384e936a13f5e4ddb2fdccd3910a9813b5f23acdc049c768a91f39",
    "d7b3b64d45b84cb9d0216a50b418cc168e6bb47702d90ab5bad8e48577531045",
    "cf7c6767c2e15a856383678b1c8bfaa554d74ef3329bc70d3334a107386ec0f8",
    "9e0e6105c6a199abcdd7377b6c459f4a8b04002757c2b978f5dce0f4ee84fb81",
    "2dff433864c8dc8149e7ba285b5929c6f26dc7971b8a49fcd3479e42522cbb08",
    NULL};

static const EmbeddedFile *find_rival(const char *name) {
    g_autofree char *ending = g_strconcat("/", name, ".py", NULL);
    const EmbeddedFile *file = RIVALS;
    while (file->name && !g_str_has_suffix(file->name, ending))
        file++;
    return file->name ? file : NULL;
}

const char *rival_rules(const char *name) {
    const EmbeddedFile *file = find_rival(name);
    g_autofree char *folder = file ? g_path_get_dirname(file->name) : NULL;
    return g_intern_string(folder);
}

static char *rival_name(const EmbeddedFile *file) {
    const char *name = strchr(file->name, '/') + 1;
    return g_strndup(name, strlen(name) - strlen(".py"));
}

GPtrArray *rival_names(const Rules *rules) {
    const char *kind = !rules ? "" : rules->hill_radius > 0 ? "hill" : rules_name(rules);
    GPtrArray *names = texts_new();
    for (const EmbeddedFile *file = RIVALS; kind && file->name; file++) {
        g_autofree char *name = rival_name(file);
        if (g_str_has_prefix(file->name, kind))
            texts_add(names, EXAMPLE_SCHEME "%s", name);
    }
    return names;
}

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
    draft.bot->visibility = CODE_PUBLIC;
    g_autofree char *prefix = g_strconcat(name, "/", NULL);
    const EmbeddedFile *rival = find_rival(name);
    if (rival) {
        g_autofree char *says = g_strdup_printf("name: %s\nllm: " MODEL "\n", name);
        g_autoptr(GBytes) code = g_bytes_new_static(rival->data, rival->size),
                          manifest = g_bytes_new(says, strlen(says));
        draft_add(&draft, "bot.py", code, NULL);
        draft_add(&draft, "bot.yaml", manifest, NULL);
    }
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
    for (const EmbeddedFile *file = RIVALS; file->name; file++)
        g_ptr_array_add(names, rival_name(file));
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(Bot) bot = bot_from_example(names->pdata[i]);
        g_hash_table_insert(by_hash, g_strdup(bot->source_hash), g_strdup(bot->llm));
    }
    for (const char *const *hash = FORMER_HASHES; *hash; hash++)
        g_hash_table_insert(by_hash, (char *)*hash, MODEL);
    return by_hash;
}

bool example_has_identity(const Identity *who) {
    static GOnce once = G_ONCE_INIT;
    GHashTable *models = g_once(&once, index_models, NULL);
    return who->source_hash &&
           g_strcmp0(g_hash_table_lookup(models, who->source_hash), who->llm) == 0;
}
