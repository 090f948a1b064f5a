#include "bots/examples.h"

#include "bots/draft.h"
#include "support/embedded.h"
#include "support/text.h"

#include <string.h>

extern const EmbeddedFile EXAMPLES[], RIVALS[], SCALES[];

#define MODEL "Claude"

/* The source hashes of the example bots of earlier releases, which existing ledgers still hold.
 * Those bots were written before the hill rules. */
static const char *const FORMER_HASHES[] = {
    "5475279dc277e40d9d7c89b989e46875b3479060e2d8fa74d61ee46f275df87b",
    "96bd37e0d2384e936a13f5e4ddb2fdccd3910a9813b5f23acdc049c768a91f39",
    "d7b3b64d45b84cb9d0216a50b418cc168e6bb47702d90ab5bad8e48577531045",
    "cf7c6767c2e15a856383678b1c8bfaa554d74ef3329bc70d3334a107386ec0f8",
    "9e0e6105c6a199abcdd7377b6c459f4a8b04002757c2b978f5dce0f4ee84fb81",
    "2dff433864c8dc8149e7ba285b5929c6f26dc7971b8a49fcd3479e42522cbb08",
    NULL};

static const EmbeddedFile *find_ending(const EmbeddedFile *file, const char *name,
                                       const char *end) {
    g_autofree char *ending = g_strconcat("/", name, end, NULL);
    while (file->name && !g_str_has_suffix(file->name, ending))
        file++;
    return file->name ? file : NULL;
}

static const EmbeddedFile *find_rival(const char *name) {
    return find_ending(RIVALS, name, ".py");
}

static const EmbeddedFile *find_in_scales(const char *name) {
    return find_ending(SCALES, name, "/bot.py");
}

const char *built_in_rules(const char *name) {
    const EmbeddedFile *file = find_rival(name) ? find_rival(name) : find_in_scales(name);
    if (!file || bot_is_example(name))
        return NULL;
    g_autofree char *rules = g_strndup(file->name, strcspn(file->name, "-/"));
    return g_intern_string(rules);
}

static char *rival_name(const EmbeddedFile *file) {
    const char *name = strchr(file->name, '/') + 1;
    return g_strndup(name, strlen(name) - strlen(".py"));
}

GPtrArray *rival_names(const Rules *rules) {
    const char *kind = rules->hill_radius > 0 ? "hill" : rules_name(rules);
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

GPtrArray *built_in_names(void) {
    GPtrArray *names = example_names();
    for (const EmbeddedFile *file = SCALES; file->name; file++) {
        g_autofree char *folder = g_path_get_dirname(file->name),
                        *name = g_path_get_basename(folder);
        if (file == find_in_scales(name) && !bot_is_example(name) && !find_rival(name))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    for (const EmbeddedFile *file = RIVALS; file->name; file++)
        g_ptr_array_add(names, rival_name(file));
    return names;
}

static void add_embedded(Draft *draft, const char *name, const EmbeddedFile *file) {
    g_autoptr(GBytes) content = g_bytes_new_static(file->data, file->size);
    draft_add(draft, name, content, NULL);
}

Bot *bot_from_embedded(const EmbeddedFile *table, const char *folder) {
    g_autofree char *name = g_path_get_basename(folder), *prefix = g_strconcat(folder, "/", NULL);
    g_auto(Draft) draft = draft_begin(name);
    draft.bot->visibility = CODE_PUBLIC;
    for (const EmbeddedFile *file = table; file->name; file++)
        if (g_str_has_prefix(file->name, prefix))
            add_embedded(&draft, file->name + strlen(prefix), file);
    return draft_finish(&draft, name, NULL);
}

static Bot *bot_from_rival(const char *name) {
    g_auto(Draft) draft = draft_begin(name);
    draft.bot->visibility = CODE_PUBLIC;
    g_autofree char *says = g_strdup_printf("name: %s\nllm: " MODEL "\n", name);
    g_autoptr(GBytes) manifest = g_bytes_new(says, strlen(says));
    add_embedded(&draft, "bot.py", find_rival(name));
    draft_add(&draft, "bot.yaml", manifest, NULL);
    return draft_finish(&draft, name, NULL);
}

Bot *bot_from_example(const char *name) {
    if (find_rival(name))
        return bot_from_rival(name);
    if (!built_in_rules(name))
        return bot_from_embedded(EXAMPLES, name);
    g_autofree char *folder = g_path_get_dirname(find_in_scales(name)->name);
    return bot_from_embedded(SCALES, folder);
}

static void *index_bots(void *unused) {
    (void)unused;
    GHashTable *by_hash = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = built_in_names();
    for (guint i = 0; i < names->len; i++) {
        Bot *bot = bot_from_example(names->pdata[i]);
        g_hash_table_insert(by_hash, bot->source_hash, bot);
    }
    return by_hash;
}

static const Bot *find_by_hash(const char *source_hash) {
    static GOnce once = G_ONCE_INIT;
    return g_hash_table_lookup(g_once(&once, index_bots, NULL), source_hash);
}

const char *built_in_with_hash(const char *source_hash) {
    return find_by_hash(source_hash) ? find_by_hash(source_hash)->name : NULL;
}

bool example_has_identity(const Identity *who) {
    if (!who->source_hash)
        return false;
    const Bot *bot = find_by_hash(who->source_hash);
    const char *former = g_strv_contains(FORMER_HASHES, who->source_hash) ? MODEL : NULL;
    return g_strcmp0(bot ? bot->llm : former, who->llm) == 0;
}
