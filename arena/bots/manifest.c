#include "bots/manifest.h"

#include "bots/mapping.h"
#include "coach/include.h"
#include "replay/file.h"
#include "support/text.h"

#include <string.h>

enum { KEY_NAME, KEY_LLM, KEY_PROMPT, KEY_COUNT };

static const char *const KEYS[KEY_COUNT] = {"name", "llm", "prompt"};

typedef struct {
    char *values[KEY_COUNT];
    GPtrArray *other_keys, *include, *arenas;
    size_t withdrawn_line; /* 0 if the key is absent */
    bool withdrawn;
    size_t misspelt_line;  /* the line of a key that looks like a misspelt `withdrawn`, or 0 */
    char *comment_warning; /* warns of the first value that a # probably cut short; may be NULL */
    size_t comment_line;
} Reader;

static bool read_pattern(Mapping *mapping, const char *key, void *context, GError **error) {
    GPtrArray *include = context;
    g_autofree char *typed = mapping_text(mapping);
    if (!typed && !mapping_is_scalar(mapping))
        return fail(error, FAILURE_INPUT,
                    "%zu: 'include' must be a list of paths, such as [data, \"*.json\"]",
                    mapping_line(mapping));
    if (!typed)
        return true;
    if (include->len == MOST_PATTERNS)
        return fail(error, FAILURE_INPUT, "%zu: 'include' has more than the limit of %d paths",
                    mapping_line(mapping), MOST_PATTERNS);
    const char *trouble;
    char *pattern = include_clean(typed, &trouble);
    if (pattern)
        g_ptr_array_add(include, pattern);
    return pattern || fail(error, FAILURE_INPUT, "%zu: '%.80s' in include %s",
                           mapping_line(mapping), typed, trouble);
}

char *manifest_arena_of(const char *address) {
    const char *slashes = strstr(address, "://"),
               *host = slashes ? slashes + strlen("://") : address;
    return g_ascii_strdown(host, (gssize)strcspn(host, "/?#"));
}

/* Ignores a value that is not text instead of failing, because an older bot.yaml may use the key
 * `arenas` for something else. */
static bool read_arena(Mapping *mapping, const char *key, void *arenas, GError **error) {
    g_autofree char *typed = mapping_is_scalar(mapping) ? mapping_text(mapping) : NULL;
    g_auto(GStrv) words = g_strsplit_set(typed ? typed : "", ", ", -1);
    for (char **word = words; *word; word++)
        g_ptr_array_add(arenas, manifest_arena_of(*word));
    return true;
}

static bool read_withdrawn(Reader *reader, const Mapping *mapping, GError **error) {
    int truth = mapping_truth(mapping);
    if (truth < 0)
        return fail(error, FAILURE_INPUT, "%zu: 'withdrawn' must be true or false",
                    mapping_line(mapping));
    if (reader->withdrawn_line && reader->withdrawn != truth)
        return fail(error, FAILURE_INPUT, "%zu: 'withdrawn' is given twice: keep one",
                    mapping_line(mapping));
    reader->withdrawn_line = mapping_line(mapping);
    reader->withdrawn = truth;
    return true;
}

static void note_comment(Reader *reader, const Mapping *mapping, const char *key) {
    g_autofree char *comment = reader->comment_warning ? NULL : mapping_doubtful_comment(mapping);
    if (!comment)
        return;
    reader->comment_line = mapping_end_line(mapping);
    reader->comment_warning = g_strdup_printf(
        "YAML takes '%s' for a comment, and leaves it out of the %s. To keep it, put quotes "
        "around the whole value",
        comment, key);
}

static bool read_entry(Mapping *mapping, const char *name, void *context, GError **error) {
    Reader *reader = context;
    int key = text_index(name, KEYS, KEY_COUNT);
    if (g_str_equal(name, "include")) {
        reader->include = reader->include ? reader->include : texts_new();
        return mapping_each(mapping, name, read_pattern, reader->include, error);
    }
    if (g_str_equal(name, "arenas"))
        return mapping_each(mapping, name, read_arena, reader->arenas, error);
    if (g_str_equal(name, "withdrawn"))
        return read_withdrawn(reader, mapping, error);
    if (key < 0) {
        if (text_nearest(name, (const char *[]){"withdrawn"}, 1))
            reader->misspelt_line = mapping_line(mapping);
        g_ptr_array_add(reader->other_keys, g_strdup(name));
        return true;
    }
    g_autofree char *value = mapping_text(mapping);
    note_comment(reader, mapping, name);
    if (!mapping_is_scalar(mapping) && !value && key != KEY_PROMPT)
        return fail(error, FAILURE_INPUT,
                    "%zu: '%s' must be one piece of text: put quotes around it",
                    mapping_line(mapping), name);
    if (reader->values[key] && g_strcmp0(value, reader->values[key]) != 0)
        return fail(error, FAILURE_INPUT, "%zu: '%s' is given twice: keep one",
                    mapping_line(mapping), name);
    if (!reader->values[key])
        reader->values[key] = g_steal_pointer(&value);
    return true;
}

static char *explain_missing(const Reader *reader, int key) {
    static const char *const meanings[] = {"the bot's name", "the model that wrote the bot"};
    static const char *const synonyms[] = {"title", "model"};
    const char *const *others = (const char *const *)reader->other_keys->pdata;
    const char *near = text_nearest(KEYS[key], others, (int)reader->other_keys->len);
    near = near ? near : text_nearest(synonyms[key], others, (int)reader->other_keys->len);
    if (near)
        return g_strdup_printf("bot.yaml has no '%s' (%s). It has '%.80s': rename that key to '%s'",
                               KEYS[key], meanings[key], near, KEYS[key]);
    return g_strdup_printf("bot.yaml has no '%s' (%s): add the line `%s: ...`", KEYS[key],
                           meanings[key], KEYS[key]);
}

static void describe_bot(Bot *bot, const Reader *reader) {
    char *const *values = reader->values;
    bot->name = values[KEY_NAME] ? text_line(values[KEY_NAME], NAME_MOST_CHARACTERS) : NULL;
    bot->llm = values[KEY_LLM] ? text_line(values[KEY_LLM], NAME_MOST_CHARACTERS) : NULL;
    bot->prompt = values[KEY_PROMPT] ? text_printable(values[KEY_PROMPT]) : NULL;
    bot->include = reader->include ? g_ptr_array_ref(reader->include) : NULL;
    bot->arenas = g_ptr_array_ref(reader->arenas);
    bot->withdrawn = reader->withdrawn;
    if (!bot->name || !bot->llm)
        bot->undeclared = explain_missing(reader, bot->name ? KEY_LLM : KEY_NAME);
}

static void warn_of_comment(Bot *bot, const Reader *reader, const char *file_name) {
    if (!reader->comment_warning)
        return;
    bot->warning = g_strdup(reader->comment_warning);
    bot->warning_place = g_strdup_printf("%s:%zu", file_name, reader->comment_line);
}

/* Warns of a misspelt `withdrawn` key. Without a warning, the author would wrongly think that the
 * bot is off the ladder. */
static void warn_of_misspelling(Bot *bot, const Reader *reader, const char *file_name) {
    if (!reader->misspelt_line || bot->warning)
        return;
    bot->warning = g_strdup("this key does nothing. To take the bot off the ladder, write "
                            "`withdrawn: true`");
    bot->warning_place = g_strdup_printf("%s:%zu", file_name, reader->misspelt_line);
}

bool manifest_read(Bot *bot, const char *file_name, GBytes *yaml, GError **error) {
    g_autoptr(GPtrArray) other_keys = texts_new(), arenas = texts_new();
    Reader reader = {.other_keys = other_keys, .arenas = arenas};
    bool read = mapping_read(yaml, "name: my bot", read_entry, &reader, error);
    if (read) {
        describe_bot(bot, &reader);
        warn_of_comment(bot, &reader, file_name);
        warn_of_misspelling(bot, &reader, file_name);
    } else {
        g_autofree char *path = bot->origin ? bot_locate(bot, file_name) : g_strdup(file_name);
        g_prefix_error(error, "%s:", path);
    }
    for (int key = 0; key < KEY_COUNT; key++)
        g_free(reader.values[key]);
    g_free(reader.comment_warning);
    g_clear_pointer(&reader.include, g_ptr_array_unref);
    return read;
}

char *manifest_line(const char *key, const char *text) {
    g_autofree char *printable = text_printable(text);
    g_autofree char *quoted = text_quoted(printable);
    return g_strdup_printf("%s: %s\n", key, quoted);
}
