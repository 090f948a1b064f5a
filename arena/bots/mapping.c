/* The YAML is read as a stream of events, so each value stays the text that was typed (`llm: 4.10`
 * does not become a number). An alias is followed only if it refers to a scalar, so aliases cannot
 * expand into a huge document. */
#include "bots/mapping.h"

#include "support/text.h"

#include <string.h>
#include <yaml.h>

enum { MOST_DEPTH = 32, MOST_QUOTED_CHARACTERS = 64 };

struct Mapping {
    yaml_parser_t parser;
    yaml_event_t event;
    char **lines; /* the file's text, split into lines */
    size_t key_line;
    GHashTable *anchors; /* maps an anchor's name to its text */
};

size_t mapping_line(const Mapping *mapping) {
    return mapping->event.start_mark.line + 1;
}

size_t mapping_end_line(const Mapping *mapping) {
    return mapping->event.end_mark.line + 1;
}

char *mapping_text(const Mapping *mapping) {
    static const char *const nulls[] = {"~", "null", "Null", "NULL"};
    const yaml_event_t *event = &mapping->event;
    if (event->type == YAML_ALIAS_EVENT)
        return g_strdup(g_hash_table_lookup(mapping->anchors, event->data.alias.anchor));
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
    /* The scanner may fail several lines after the mistake. In that case, report the line on which
     * the token began. */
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

static bool advance(Mapping *mapping, GError **error) {
    const yaml_event_t *event = &mapping->event;
    yaml_event_delete(&mapping->event);
    if (!yaml_parser_parse(&mapping->parser, &mapping->event))
        return fail_to_parse(&mapping->parser, error);
    if (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor)
        g_hash_table_insert(mapping->anchors, g_strdup((char *)event->data.scalar.anchor),
                            mapping_text(mapping));
    return true;
}

/* Advances to the last event of the value that starts at the current event. */
static bool skip_value(Mapping *mapping, GError **error) {
    for (int depth = 0;;) {
        yaml_event_type_t type = mapping->event.type;
        depth += (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT) -
                 (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
        if (depth <= 0)
            return true;
        if (depth > MOST_DEPTH)
            return fail(error, FAILURE_INPUT, "%zu: it nests deeper than the limit of %d",
                        mapping_line(mapping), MOST_DEPTH);
        if (!advance(mapping, error))
            return false;
    }
}

bool mapping_is_scalar(const Mapping *mapping) {
    return mapping->event.type == YAML_SCALAR_EVENT;
}

char *mapping_doubtful_comment(const Mapping *mapping) {
    size_t line = mapping->event.end_mark.line;
    if (!mapping_is_scalar(mapping) ||
        mapping->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE ||
        line >= g_strv_length(mapping->lines))
        return NULL;
    const char *mark = strstr(mapping->lines[line], " #");
    return mark && g_regex_match_simple("^ #([^\\s#]| *\\d)", mark, G_REGEX_RAW, 0)
               ? text_line(mark, MOST_QUOTED_CHARACTERS)
               : NULL;
}

int mapping_truth(const Mapping *mapping) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    g_autofree char *typed = mapping_text(mapping);
    g_autofree char *folded = typed ? g_ascii_strdown(typed, -1) : NULL;
    return !typed && mapping_is_scalar(mapping)
               ? 0
               : text_index(folded, words, G_N_ELEMENTS(words)) % 2;
}

bool mapping_each(Mapping *mapping, const char *key, ReadValue read, void *context,
                  GError **error) {
    if (mapping->event.type != YAML_SEQUENCE_START_EVENT)
        return read(mapping, key, context, error);
    while (advance(mapping, error)) {
        if (mapping->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!read(mapping, key, context, error) || !skip_value(mapping, error))
            return false;
    }
    return false;
}

static bool read_document(Mapping *mapping, const char *example, ReadValue read, void *context,
                          GError **error) {
    do {
        if (!advance(mapping, error))
            return false;
    } while (mapping->event.type == YAML_STREAM_START_EVENT ||
             mapping->event.type == YAML_DOCUMENT_START_EVENT);
    if (mapping->event.type == YAML_STREAM_END_EVENT ||
        (mapping_is_scalar(mapping) && mapping->event.data.scalar.length == 0))
        return true;
    if (mapping->event.type != YAML_MAPPING_START_EVENT)
        return fail(error, FAILURE_INPUT,
                    "%zu: expected lines such as `%s`, with a space after the colon",
                    mapping_line(mapping), example);
    while (advance(mapping, error)) {
        if (mapping->event.type == YAML_MAPPING_END_EVENT)
            return true;
        g_autofree char *key = mapping_is_scalar(mapping) ? mapping_text(mapping) : NULL;
        mapping->key_line = mapping_line(mapping);
        if (!skip_value(mapping, error) || !advance(mapping, error) ||
            (key && !read(mapping, key, context, error)) || !skip_value(mapping, error))
            return false;
    }
    return false;
}

size_t mapping_key_line(const Mapping *mapping) {
    return mapping->key_line;
}

/* Gives a clearer error message if the failing line has a Markdown fence or a no-break space. These
 * come from pasting out of a chat, and libyaml's own message does not mention them. */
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

bool mapping_read(GBytes *yaml, const char *example, ReadValue read, void *context,
                  GError **error) {
    gsize size;
    const unsigned char *text = g_bytes_get_data(yaml, &size);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *copy = g_strndup(size ? (const char *)text : "", size);
    g_auto(GStrv) lines = g_strsplit(copy, "\n", -1);
    Mapping mapping = {.lines = lines, .anchors = anchors};
    yaml_parser_initialize(&mapping.parser);
    yaml_parser_set_input_string(&mapping.parser, size ? text : (const unsigned char *)"", size);
    bool whole = read_document(&mapping, example, read, context, error);
    if (!whole)
        blame_pasting((const char *)text, size, error);
    yaml_event_delete(&mapping.event);
    yaml_parser_delete(&mapping.parser);
    return whole;
}
