/* Read as a stream of events: values stay the text that was typed (`llm: 4.10`), and only an alias
 * of one piece of text is followed, so nothing can grow. */
#include "bots/manifest.h"

#include "bots/patterns.h"
#include "replay/file.h"
#include "support/text.h"

#include <string.h>
#include <yaml.h>

enum { MOST_DEPTH = 32 };
enum { KEY_NAME, KEY_LLM, KEY_PROMPT, KEY_COUNT };

static const char *const KEYS[KEY_COUNT] = {"name", "llm", "prompt"};

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    char *values[KEY_COUNT];
    GPtrArray *other_keys, *include;
    size_t withdrawn_line; /* or 0 */
    bool withdrawn;
    size_t misspelt_line;   /* of a key that is nearly `withdrawn`, or 0 */
    GHashTable *anchors;    /* to their text */
    size_t ends[KEY_COUNT]; /* the line on which each unquoted value ends, or 0 */
} Reader;

static size_t line_of(const Reader *reader) {
    return reader->event.start_mark.line + 1;
}

/* NULL unless the current event is a value that is not empty. */
static char *copy_scalar(const Reader *reader) {
    static const char *const nulls[] = {"~", "null", "Null", "NULL"};
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT)
        return g_strdup(g_hash_table_lookup(reader->anchors, event->data.alias.anchor));
    if (event->type != YAML_SCALAR_EVENT)
        return NULL;
    g_autofree char *text = g_strstrip(g_utf8_make_valid((const char *)event->data.scalar.value,
                                                         (gssize)event->data.scalar.length));
    bool null = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                text_index(text, nulls, G_N_ELEMENTS(nulls)) >= 0;
    return null || text_width(text) == 0 ? NULL : g_steal_pointer(&text);
}

static bool fail_to_parse(const yaml_parser_t *parser, GError **error) {
    if (parser->error == YAML_READER_ERROR)
        return fail(error, FAILURE_INPUT,
                    "1: %s at byte %zu: save the file as UTF-8, without control characters",
                    parser->problem, parser->problem_offset);
    /* The scanner gives up where it runs out of hope, which may be lines after the mistake. */
    bool began_earlier = parser->error == YAML_SCANNER_ERROR && parser->context &&
                         !strstr(parser->context, "plain") && !strstr(parser->context, "block");
    size_t line = (began_earlier ? parser->context_mark : parser->problem_mark).line + 1;
    if (strstr(parser->problem, "could not find expected ':'"))
        return fail(error, FAILURE_INPUT,
                    "%zu: this line is neither `key: value` nor indented. If it goes on from the "
                    "line before, start it with two spaces",
                    line);
    return fail(
        error, FAILURE_INPUT,
        "%zu: this is not valid YAML: %s. Indent with spaces, and put quotes around a value "
        "that holds ': ' or starts with a symbol",
        line, parser->problem);
}

static bool advance(Reader *reader, GError **error) {
    const yaml_event_t *event = &reader->event;
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        return fail_to_parse(&reader->parser, error);
    if (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor)
        g_hash_table_insert(reader->anchors, g_strdup((char *)event->data.scalar.anchor),
                            copy_scalar(reader));
    return true;
}

/* Moves to the last event of the value that starts at the current one. */
static bool skip_value(Reader *reader, GError **error) {
    for (int depth = 0;;) {
        yaml_event_type_t type = reader->event.type;
        depth += (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT) -
                 (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
        if (depth <= 0)
            return true;
        if (depth > MOST_DEPTH)
            return fail(error, FAILURE_INPUT, "%zu: it nests deeper than the limit of %d",
                        line_of(reader), MOST_DEPTH);
        if (!advance(reader, error))
            return false;
    }
}

static bool read_pattern(Reader *reader, GError **error) {
    g_autofree char *typed = copy_scalar(reader);
    if (!typed && reader->event.type != YAML_SCALAR_EVENT)
        return fail(error, FAILURE_INPUT,
                    "%zu: 'include' must be a list of paths, such as [data, \"*.json\"]",
                    line_of(reader));
    if (!typed)
        return true;
    if (reader->include->len == MOST_PATTERNS)
        return fail(error, FAILURE_INPUT, "%zu: 'include' has more than the limit of %d paths",
                    line_of(reader), MOST_PATTERNS);
    char *pattern = pattern_clean(typed, error);
    if (pattern)
        g_ptr_array_add(reader->include, pattern);
    return pattern || fail_within(error, "%zu: ", line_of(reader));
}

/* A list, or one path by itself. */
static bool read_include(Reader *reader, GError **error) {
    reader->include = reader->include ? reader->include : texts_new();
    if (reader->event.type != YAML_SEQUENCE_START_EVENT)
        return read_pattern(reader, error);
    while (advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!read_pattern(reader, error))
            return false;
    }
    return false;
}

static bool read_withdrawn(Reader *reader, GError **error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    g_autofree char *typed = copy_scalar(reader);
    g_autofree char *folded = typed ? g_ascii_strdown(typed, -1) : NULL;
    int word = !typed && reader->event.type == YAML_SCALAR_EVENT
                   ? 0
                   : text_index(folded, words, G_N_ELEMENTS(words));
    if (word < 0)
        return fail(error, FAILURE_INPUT, "%zu: 'withdrawn' must be true or false",
                    line_of(reader));
    if (reader->withdrawn_line && reader->withdrawn != word % 2)
        return fail(error, FAILURE_INPUT, "%zu: 'withdrawn' is given twice: keep one",
                    line_of(reader));
    reader->withdrawn_line = line_of(reader);
    reader->withdrawn = word % 2;
    return true;
}

static bool read_entry(Reader *reader, GError **error) {
    g_autofree char *name = reader->event.type == YAML_SCALAR_EVENT ? copy_scalar(reader) : NULL;
    int key = text_index(name, KEYS, KEY_COUNT);
    if (!skip_value(reader, error) || !advance(reader, error))
        return false;
    if (g_strcmp0(name, "include") == 0)
        return read_include(reader, error);
    if (g_strcmp0(name, "withdrawn") == 0)
        return read_withdrawn(reader, error);
    if (key < 0) {
        if (name && text_nearest(name, (const char *[]){"withdrawn"}, 1))
            reader->misspelt_line = line_of(reader);
        if (name)
            g_ptr_array_add(reader->other_keys, g_steal_pointer(&name));
        return skip_value(reader, error);
    }
    g_autofree char *value = copy_scalar(reader);
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_SCALAR_EVENT && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
        reader->ends[key] = event->end_mark.line + 1;
    if (event->type != YAML_SCALAR_EVENT && !value && key != KEY_PROMPT)
        return fail(error, FAILURE_INPUT,
                    "%zu: '%s' must be one piece of text: put quotes around it", line_of(reader),
                    name);
    if (reader->values[key] && g_strcmp0(value, reader->values[key]) != 0)
        return fail(error, FAILURE_INPUT, "%zu: '%s' is given twice: keep one", line_of(reader),
                    name);
    if (!reader->values[key])
        reader->values[key] = g_steal_pointer(&value);
    return skip_value(reader, error);
}

static bool read_document(Reader *reader, GError **error) {
    do {
        if (!advance(reader, error))
            return false;
    } while (reader->event.type == YAML_STREAM_START_EVENT ||
             reader->event.type == YAML_DOCUMENT_START_EVENT);
    if (reader->event.type == YAML_STREAM_END_EVENT ||
        (reader->event.type == YAML_SCALAR_EVENT && reader->event.data.scalar.length == 0))
        return true;
    if (reader->event.type != YAML_MAPPING_START_EVENT)
        return fail(error, FAILURE_INPUT,
                    "%zu: expected lines such as `name: my bot`, with a space after the colon",
                    line_of(reader));
    while (advance(reader, error)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        if (!read_entry(reader, error))
            return false;
    }
    return false;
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
    bot->withdrawn = reader->withdrawn;
    if (!bot->name || !bot->llm)
        bot->undeclared = explain_missing(reader, bot->name ? KEY_LLM : KEY_NAME);
}

/* "Bot #1" is "Bot" and a comment. A comment that is meant has a space and a word after its #. */
static void warn_of_comment(Bot *bot, const Reader *reader, const char *file_name, GBytes *yaml) {
    g_autofree char *text = g_strndup(g_bytes_get_data(yaml, NULL), g_bytes_get_size(yaml));
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (int key = 0; key < KEY_COUNT && !bot->warning; key++) {
        size_t line = reader->ends[key];
        const char *mark =
            line && line <= g_strv_length(lines) ? strstr(lines[line - 1], " #") : NULL;
        if (!mark || !g_regex_match_simple("^ #([^\\s#]| *\\d)", mark, G_REGEX_RAW, 0))
            continue;
        g_autofree char *comment = text_line(mark, NAME_MOST_CHARACTERS);
        bot->warning = g_strdup_printf(
            "YAML takes '%s' for a comment, and leaves it out of the %s. To keep it, put quotes "
            "around the whole value",
            comment, KEYS[key]);
        bot->warning_place = g_strdup_printf("%s:%zu", file_name, line);
    }
}

/* Its author would otherwise think that the bot is off the ladder. */
static void warn_of_misspelling(Bot *bot, const Reader *reader, const char *file_name) {
    if (!reader->misspelt_line || bot->warning)
        return;
    bot->warning = g_strdup("this key does nothing. To take the bot off the ladder, write "
                            "`withdrawn: true`");
    bot->warning_place = g_strdup_printf("%s:%zu", file_name, reader->misspelt_line);
}

/* What copying from a chat leaves behind, and YAML's own errors do not name. */
static void blame_pasting(const char *text, gsize size, GError **error) {
    static const struct {
        const char *sign, *advice;
    } traces[] = {{"```", "it is still inside a Markdown fence: delete the ``` lines"},
                  {":\xc2\xa0", "a no-break space follows the colon: type a plain one"}};
    for (size_t i = 0; i < G_N_ELEMENTS(traces); i++) {
        const char *found = memmem(text, size, traces[i].sign, strlen(traces[i].sign));
        size_t line = 1;
        for (const char *at = text; found && at < found; at++)
            line += *at == '\n';
        g_autofree char *start = g_strdup_printf("%zu:", line);
        if (found && error && g_str_has_prefix((*error)->message, start)) {
            g_clear_error(error);
            failure_set(error, FAILURE_INPUT, "%s %s", start, traces[i].advice);
            return;
        }
    }
}

bool manifest_read(Bot *bot, const char *file_name, GBytes *yaml, GError **error) {
    gsize size;
    const unsigned char *text = g_bytes_get_data(yaml, &size);
    g_autoptr(GPtrArray) other_keys = texts_new();
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Reader reader = {.other_keys = other_keys, .anchors = anchors};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, size ? text : (const unsigned char *)"", size);
    bool read = read_document(&reader, error);
    if (read) {
        describe_bot(bot, &reader);
        warn_of_comment(bot, &reader, file_name, yaml);
        warn_of_misspelling(bot, &reader, file_name);
    } else {
        g_autofree char *path = bot->origin ? bot_locate(bot, file_name) : g_strdup(file_name);
        blame_pasting((const char *)text, size, error);
        g_prefix_error(error, "%s:", path);
    }
    for (int key = 0; key < KEY_COUNT; key++)
        g_free(reader.values[key]);
    g_clear_pointer(&reader.include, g_ptr_array_unref);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return read;
}

char *manifest_line(const char *key, const char *text) {
    g_autofree char *printable = text_printable(text);
    g_autofree char *quoted = text_quoted(printable);
    return g_strdup_printf("%s: %s\n", key, quoted);
}
