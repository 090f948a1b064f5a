#include "support/template.h"

#include <stdbool.h>
#include <string.h>

typedef struct Scope {
    const json_t *values;
    const struct Scope *outer;
} Scope;

typedef struct {
    GString *out;
    const EmbeddedFile *files;
} Page;

static const json_t *look_up(const Scope *scope, const char *name) {
    if (g_str_equal(name, "."))
        return scope->values;
    const json_t *value = NULL;
    size_t length = strcspn(name, ".");
    for (; scope && !value; scope = scope->outer)
        value = json_object_getn(scope->values, name, length);
    for (name += length; *name++ == '.'; name += length) {
        length = strcspn(name, ".");
        value = json_object_getn(value, name, length);
    }
    return value;
}

static bool is_true(const json_t *value) {
    return json_is_true(value) || json_is_object(value) || json_array_size(value) > 0 ||
           json_string_length(value) > 0 || json_number_value(value) != 0;
}

static void append_value(GString *out, const Scope *scope, const char *name, bool raw) {
    const json_t *value = look_up(scope, name);
    if (!value && STRICT_TEMPLATES)
        g_error("a template shows %s, which has no value", name);
    if (json_is_integer(value)) {
        g_string_append_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        g_string_append_printf(out, "%.10g", json_real_value(value));
    } else if (json_is_string(value)) {
        g_autofree char *escaped = raw ? NULL : g_markup_escape_text(json_string_value(value), -1);
        g_string_append(out, raw ? json_string_value(value) : escaped);
    }
}

static void render(const Page *page, const char *text, const char *end, const Scope *scope);

// NOLINTBEGIN(misc-no-recursion): as deep as our own templates nest
static void render_file(const Page *page, const char *name, const Scope *scope) {
    const EmbeddedFile *file = embedded_find(page->files, name);
    if (!file)
        g_error("no template is named %s", name);
    render(page, file->data, file->data + file->size, scope);
}

/* Renders a section and returns the text after it. Sections with the same name cannot be nested. */
static const char *render_section(const Page *page, const char *tag, const char *body,
                                  const Scope *scope) {
    g_autofree char *closing = g_strconcat("{{/", tag + 1, "}}", NULL);
    const char *end = strstr(body, closing);
    const json_t *value = look_up(scope, tag + 1);
    if (!end)
        g_error("a template lacks %s", closing);
    if (tag[0] == '#' && json_is_array(value))
        for (size_t i = 0; i < json_array_size(value); i++)
            render(page, body, end, &(Scope){.values = json_array_get(value, i), .outer = scope});
    else if (is_true(value) == (tag[0] == '#'))
        render(page, body, end, &(Scope){.values = value, .outer = scope});
    return end + strlen(closing);
}

static void render(const Page *page, const char *text, const char *end, const Scope *scope) {
    for (const char *open; (open = memmem(text, (size_t)(end - text), "{{", 2));) {
        char tag[64];
        size_t length = strcspn(open + 2, "}");
        g_string_append_len(page->out, text, open - text);
        g_strlcpy(tag, open + 2, MIN(length + 1, sizeof tag));
        bool raw = tag[0] == '{';
        text = open + 2 + length + 2 + raw;
        if (tag[0] == '#' || tag[0] == '^')
            text = render_section(page, tag, text, scope);
        else if (tag[0] == '>')
            render_file(page, tag + 1, scope);
        else
            append_value(page->out, scope, tag + raw, raw);
    }
    g_string_append_len(page->out, text, end - text);
}
// NOLINTEND(misc-no-recursion)

void template_render(GString *out, const EmbeddedFile *files, const char *name,
                     const json_t *values) {
    render_file(&(Page){.out = out, .files = files}, name,
                &(Scope){.values = values, .outer = NULL});
}
