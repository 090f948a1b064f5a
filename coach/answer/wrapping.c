#include "wrapping.h"

#include "core/text.h"

#include <ctype.h>

#define DECIDE "def decide"
#define COUNT(array) (sizeof(array) / sizeof *(array))

static void put_character(FILE *out, uint32_t character) {
    int more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    fputc(more ? (int)((0xff80U >> more & 0xff) | character >> 6 * more) : (int)character, out);
    while (more-- > 0)
        fputc((int)(0x80 | (character >> 6 * more & 0x3f)), out);
}

/* Reads \uXXXX and advances past it. Returns 0 if there is no such escape at `*at`. */
static uint32_t read_unit(const char **at) {
    char digits[5] = "";
    if (!text_starts(*at, "\\u") ||
        strspn(strncpy(digits, *at + 2, 4), "0123456789abcdefABCDEF") < 4)
        return 0;
    uint32_t unit = (uint32_t)strtoul(digits, NULL, 16);
    *at += unit ? strlen("\\uXXXX") : 0;
    return unit;
}

/* Writes the character that the escape at `*at` stands for, and moves past the escape. */
static void put_escape(FILE *out, const char **at) {
    static const char letters[] = "ntr\"'\\/", meanings[] = "\n\t\r\"'\\/";
    uint32_t unit = read_unit(at);
    if (unit >= 0xd800 && unit < 0xe000) {
        uint32_t low = unit < 0xdc00 ? read_unit(at) : 0;
        unit = low >= 0xdc00 && low < 0xe000 ? 0x10000 + ((unit - 0xd800) << 10) + low - 0xdc00
                                             : 0xfffd;
    }
    const char *letter = unit || !(*at)[1] ? NULL : strchr(letters, (*at)[1]);
    if (unit)
        put_character(out, unit);
    else
        fputc(letter ? meanings[letter - letters] : '\\', out);
    *at += unit ? 0 : letter ? 2 : 1;
}

static char *unescape(const char *at, const char *end) {
    Collector text;
    collector_open(&text);
    while (at < end) {
        if (*at == '\\')
            put_escape(text.out, &at);
        else
            fputc(*at++, text.out);
    }
    return collector_close(&text);
}

/* Returns the closing quote of the JSON string whose contents start at `at`, or the end of the line
 * if the string is not closed. */
static const char *string_end(const char *at) {
    while (*at && *at != '"' && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return at;
}

static bool contains(const char *start, const char *end, const char *word) {
    return memmem(start, (size_t)(end - start), word, strlen(word));
}

/* Returns the start of the last JSON string that holds `def decide`, or NULL if there is none.
 * Strings whose key marks them as the model's reasoning are skipped. */
static const char *find_json_answer(const char *text) {
    const char *found = NULL;
    bool is_reasoning = false;
    for (const char *at = text; (at = strchr(at, '"'));) {
        const char *start = at + 1, *end = string_end(start);
        at = end + (*end != '\0');
        if (at[strspn(at, " ")] == ':')
            is_reasoning = contains(start, end, "reason") || contains(start, end, "think");
        else if (!is_reasoning && contains(start, end, DECIDE) && contains(start, end, "\\n"))
            found = start;
    }
    return found;
}

/* True if the text's newlines seem to be escaped: every `def decide` is followed, on the same line,
 * by a literal \n and an indent. */
static bool is_escaped(const char *text) {
    bool any = false;
    for (const char *at = text; (at = strstr(at, DECIDE)); any = true) {
        const char *end = strchrnul(at, '\n');
        if (!contains(at, end, "\\n ") && !contains(at, end, "\\n\\t"))
            return false;
        at = end;
    }
    return any;
}

static bool is_json(const char *text) {
    const char *line = strstr(text, DECIDE), *start = text + strspn(text, " \t\n");
    while (line > text && line[-1] != '\n')
        line--;
    return strchr("{[\"", line[strspn(line, " \t")]) || *start == '{';
}

char *wrapping_remove(const char *text, bool *is_cut_off) {
    *is_cut_off = false;
    if (!is_escaped(text))
        return strdup(text);
    if (!is_json(text))
        return unescape(text, strchr(text, '\0'));
    const char *start = find_json_answer(text), *end = start ? string_end(start) : NULL;
    *is_cut_off = end && *end != '"';
    return start ? unescape(start, end) : strdup("");
}

/* The markers around a model's reasoning. The opening marker may be missing from an answer, because
 * some chat templates omit it. The last two pairs are those of the model gpt-oss, with and without
 * its special tokens. */
static const struct {
    const char *opening, *closing;
} REASONING[] = {
    {"<think>", "</think>"},
    {"<thinking>", "</thinking>"},
    {"[THINK]", "[/THINK]"},
    {"Thinking...\n", "...done thinking."},
    {"<|channel|>analysis", "<|channel|>final<|message|>"},
    {"analysis", "assistantfinal"},
};

static bool opens_reasoning(const char *text, const char *opening) {
    text += strspn(text, " \t\n");
    /* The plain word "analysis" is a marker only if a capital letter follows it with no space. */
    return text_starts(text, opening) &&
           (!islower(*opening) || isupper((unsigned char)text[strlen(opening)]));
}

const char *wrapping_skip_reasoning(const char *text) {
    const char *rest = text;
    for (size_t i = 0; i < COUNT(REASONING); i++)
        for (const char *at = rest; (at = strstr(at, REASONING[i].closing));)
            rest = at += strlen(REASONING[i].closing);
    for (size_t i = 0; i < COUNT(REASONING); i++)
        if (opens_reasoning(rest, REASONING[i].opening))
            return NULL;
    return rest;
}

void wrapping_cut_end_token(char *text) {
    static const char *const tokens[] = {"<|return|>", "<|end|>",       "<|im_end|>",
                                         "<|eot_id|>", "<|endoftext|>", "<end_of_turn>",
                                         "</s>",       "[end of text]"};
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    for (size_t i = 0; i < COUNT(tokens); i++)
        if (length >= strlen(tokens[i]) &&
            text_starts(text + length - strlen(tokens[i]), tokens[i]))
            text[length - strlen(tokens[i])] = '\0';
}
