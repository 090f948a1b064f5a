#include "replay/rules_json.h"

#include "support/files.h"
#include "support/text.h"

#include <string.h>

enum { RULES_MOST_BYTES = 64 << 10 };

static bool fail_unknown_key(const char *key, GError **error) {
    const char *keys[RULE_COUNT + 1] = {0};
    for (int i = 0; i < RULE_COUNT; i++)
        keys[i] = RULE_TABLE[i].key;
    g_autofree char *suggestion = text_suggestion(key, keys, RULE_COUNT);
    g_autofree char *all = g_strjoinv(", ", (char **)keys);
    return fail(error, FAILURE_INPUT, "unknown key '%.80s'.%s The keys are %s", key, suggestion,
                all);
}

static bool fail_bad_value(const Rule *rule, const json_t *value, GError **error) {
    g_autofree char *given =
        json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(12));
    return fail(error, FAILURE_INPUT, "'%s' must be a %snumber from %.10g to %.10g%s, not %.80s",
                rule->key, rule->whole ? "whole " : "", rule->least, rule->most,
                json_is_string(value) ? " without quotes" : "", given);
}

/* On failure, `culprit` is set to the key that caused the error. */
static bool read_rules(json_t *object, Rules *rules, const char **culprit, GError **error) {
    json_t *value;
    *rules = rules_standard();
    if (!json_is_object(object))
        return fail(error, FAILURE_INPUT,
                    "rules must be a JSON object, such as {\"max_ticks\": 200}");
    json_object_foreach(object, *culprit, value) {
        const Rule *rule = rule_find(*culprit);
        if (!rule)
            return fail_unknown_key(*culprit, error);
        if (!json_is_number(value) || !rules_set(rules, rule, json_number_value(value)))
            return fail_bad_value(rule, value, error);
    }
    *culprit = json_object_get(object, "bot_radius") ? "bot_radius" : "arena_size";
    return rules_bots_fit(rules) ||
           fail(error, FAILURE_INPUT, "'bot_radius' (%g) must be at most half of 'arena_size' (%g)",
                rules->bot_radius, rules->arena_size);
}

bool rules_from_json(json_t *object, Rules *rules, GError **error) {
    const char *culprit = NULL;
    return read_rules(object, rules, &culprit, error);
}

static int line_of_key(const char *text, const char *key) {
    g_autofree char *quoted = g_strconcat("\"", key, "\"", NULL);
    const char *found = key ? strstr(text, quoted) : NULL;
    int line = 1;
    for (; found && text < found; text++)
        line += *text == '\n';
    return line;
}

bool rules_parse(const char *text, gsize size, Rules *rules, GError **error) {
    if (size >= 2 && (memchr(text, '\0', 2) || (guchar)text[0] >= 0xfe))
        return fail(error, FAILURE_INPUT, "1: the file is saved as UTF-16: save it as UTF-8");
    text = text_skip_bom(text, &size);
    json_error_t problem;
    g_autoptr(json_t) object = json_loadb(
        text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &problem);
    if (!object)
        return fail(error, FAILURE_INPUT,
                    "%d: this is not valid JSON: %s. Write an object such as {\"max_ticks\": 200}, "
                    "with straight double quotes, and no comments or final comma",
                    MAX(problem.line, 1), problem.text);
    const char *culprit = NULL;
    return read_rules(object, rules, &culprit, error) ||
           fail_within(error, "%d: ", line_of_key(text, culprit));
}

bool rules_read_file(const char *path, Rules *rules, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, RULES_MOST_BYTES, error);
    return bytes &&
           (rules_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), rules, error) ||
            fail_within(error, "%s:", path));
}

json_t *rules_to_json(const Rules *rules) {
    g_autofree char *text = rules_to_text(rules);
    return json_loads(text, 0, NULL);
}
