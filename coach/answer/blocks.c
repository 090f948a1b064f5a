#include "blocks.h"

#include "copied_text.h"
#include "wrapping.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

/* One line may hold several Markdown fences, such as a closing and an opening one. Each line is
 * read in at most MOST_PARTS_OF_A_LINE pieces, and the rest of the line is ignored. */
enum { MOST_PARTS_OF_A_LINE = 4, NO_INDENT = INT_MAX };

/* These recognise the start and end of the arena's own prompt, if a user pastes it with the answer.
 * They must match prompt.md and forge.md in arena/authoring/texts. */
#define PROMPT_OPENING "Two robots fight in a square arena, tick by tick. Write one of them"
#define PROMPT_ENDING "one that stands still\\.$|in one Python code block\\.$"

typedef struct {
    Blocks found;
    int number;       /* the number of the current line */
    const char *rest; /* the text after the current line */
    Block *block;     /* the open block, or NULL */
    char fence[8];    /* the ``` or ~~~ that opened the current block of any language, or empty */
    Nesting nesting;
    size_t indent; /* the indent of the open block's first statement */
    char *prose;   /* the latest line of prose */
    int doubtful;  /* the number of the latest prose line if it may really be code, or else -1 */
    int prompt_at; /* how many blocks came before the prompt, or -1 */
    bool in_prompt;
} Scan;

static void free_block(Block *block) {
    while (arrlen(block->lines) > 0)
        code_line_clear((CodeLine[]){arrpop(block->lines)});
    arrfree(block->lines);
    free(block->lead_in);
    free(block);
}

static void keep_first(Blocks *found, int count) {
    while (arrlen(found->blocks) > count)
        free_block(arrpop(found->blocks));
}

static bool is_blank(const char *text) {
    return !text[strspn(text, " \t")];
}

/* Returns the indent to remove from every line of the block. A selection often starts at the first
 * word, so if the first line seems to have lost its indent, only the other lines are measured. */
static size_t margin_of(const Block *block) {
    size_t first = NO_INDENT, others = NO_INDENT;
    bool opens_suite = false;
    for (int i = 0; i < arrlen(block->lines); i++) {
        const CodeLine *line = &block->lines[i];
        if (!code_line_has_code(line) || line->before.brackets)
            continue;
        if (first != NO_INDENT) {
            others = MIN(others, code_line_indent(line));
            continue;
        }
        first = code_line_indent(line);
        opens_suite =
            line_matches("(?i)^(async|def|class|if|for|while|try|with)\\b|:\\s*#?$", line->bare);
    }
    return first == 0 && !opens_suite && others != NO_INDENT ? others : MIN(first, others);
}

static void remove_margin(const Block *block) {
    size_t margin = margin_of(block);
    for (int i = 0; i < arrlen(block->lines); i++) {
        const CodeLine *line = &block->lines[i];
        size_t cut = MIN(margin, code_line_indent(line)), size = strlen(line->text) + 1 - cut;
        memmove(line->text, line->text + cut, size);
        memmove(line->bare, line->bare + cut, size);
    }
}

static void open_block(Scan *scan) {
    Block *block = scan->block = malloc(sizeof *block);
    *block =
        (Block){.fenced = *scan->fence != '\0', .lead_in = scan->prose ? scan->prose : strdup("")};
    block->doubtful = !block->fenced && scan->doubtful == scan->number - 1 ? scan->doubtful : 0;
    scan->prose = NULL;
    scan->indent = NO_INDENT;
}

/* Ends the open block. A block that has only comments is dropped, because those "comments" are
 * really the answer's Markdown headings. */
static void end_block(Scan *scan) {
    Block *block = scan->block;
    scan->block = NULL;
    scan->nesting = (Nesting){0};
    *scan->fence = '\0';
    if (!block)
        return;
    while (arrlen(block->lines) > 0 && is_blank(arrlast(block->lines).text))
        code_line_clear((CodeLine[]){arrpop(block->lines)});
    if (scan->indent == NO_INDENT && !(block->named && block->unclosed)) {
        if (!scan->prose && arrlen(block->lines) > 0)
            scan->prose = line_opening(arrlast(block->lines).text);
        free_block(block);
        return;
    }
    remove_margin(block);
    arrput(scan->found.blocks, block);
}

static void add_line(Scan *scan, const char *text) {
    Block *block = scan->block;
    CodeLine line = code_line_read(text, scan->nesting, scan->rest);
    if (code_line_has_code(&line) && scan->indent == NO_INDENT)
        scan->indent = code_line_indent(&line);
    block->first = block->first ? block->first : scan->number;
    block->last = is_blank(line.text) ? block->last : scan->number;
    scan->nesting = line.after;
    arrput(block->lines, line);
}

static void take_prose(Scan *scan, const CodeLine *line) {
    OWNED char *text = line_opening(line->text);
    bool doubtful = !code_line_is_label(line) && pattern_matches("^\\w.*[]" WORD ")}\"']$", text);
    if (scan->block && doubtful && scan->block->last == scan->number - 1)
        scan->block->doubtful = scan->number;
    end_block(scan);
    scan->doubtful = doubtful ? scan->number : -1;
    if (strstr(text, PROMPT_OPENING) && scan->prompt_at < 0) {
        scan->prompt_at = (int)arrlen(scan->found.blocks);
        scan->found.had_prompt = scan->in_prompt = true;
    } else if (scan->prompt_at >= 0 && pattern_matches(PROMPT_ENDING, text)) {
        keep_first(&scan->found, scan->prompt_at);
        scan->in_prompt = false;
    }
    if (*text && !code_line_is_label(line)) {
        free(scan->prose);
        scan->prose = strdup(text);
    }
}

static const char *find_fence(const char *text) {
    const char *start = text + strspn(text, " \t");
    return text_starts(start, "~~~") ? start : strstr(text, "```");
}

static bool starts_as_code(const char *text) {
    return line_matches("^(import |from \\S+ import |def |class |#|\"\"\"|\\w+ = )", text);
}

/* Reads the language tag that may follow a fence. Sets `named` if the tag is Python, and `other` if
 * it is another language. Returns the text after any Python tag, which may be a first line of
 * code. */
static const char *skip_language(const char *after, bool *named, bool *other) {
    const char *word = after + strspn(after, " \t");
    OWNED char *language = strndup(word, strcspn(word, " \t"));
    *named = strcasestr(language, "py") != NULL;
    *other = *language && !*named && !starts_as_code(word);
    if (strncasecmp(language, "python", strlen("python")) == 0 &&
        starts_as_code(word + strlen("python")))
        return word + strlen("python");
    return *named ? word + strlen(language) : word;
}

/* Starts a fenced block and returns true, unless the backticks only quote a word in a sentence. If
 * code follows the fence on the same line, `code` is set to a copy of that code. */
static bool open_fence(Scan *scan, const char *text, const char *fence, char **code) {
    size_t length = strspn(fence, *fence == '~' ? "~" : "`");
    bool named, other, leads = fence == text + strspn(text, " \t");
    const char *after = skip_language(fence + length, &named, &other);
    bool has_code = !other && starts_as_code(after);
    if (!has_code && (strchr(fence + length, '`') || (!leads && strchr(after + !!*after, ' '))))
        return false;
    OWNED char *before = strndup(text, (size_t)(fence - text));
    OWNED_LINE CodeLine prose = code_line_read(before, (Nesting){0}, "");
    take_prose(scan, &prose);
    snprintf(scan->fence, sizeof scan->fence, "%.*s", (int)length, fence);
    if (other)
        return true;
    open_block(scan);
    scan->block->named = named;
    *code = has_code ? strdup(after + strspn(after, " \t")) : NULL;
    return true;
}

static bool belongs_to_code(const Scan *scan, const CodeLine *line) {
    size_t indent = code_line_indent(line);
    if (is_blank(line->text))
        return scan->block || scan->number == 1;
    if (scan->block && scan->indent != NO_INDENT && indent > scan->indent)
        return line->before.brackets ||
               !line_matches("^([-*]|[0-9]+\\.) +[*" WORD "]+:? [[:alpha:]]+ \\w", line->bare);
    if (indent > 0 && code_line_has_code(line) && (!scan->block || scan->indent == NO_INDENT) &&
        scan->prose && !code_line_is_statement(line))
        return false;
    return !code_line_is_prose(line);
}

/* read_outside and read_inside read a line outside or inside a fence. Each returns the part of the
 * line that is still to be read, or NULL. */
static char *read_outside(Scan *scan, const char *text) {
    OWNED_LINE CodeLine line = code_line_read(text, scan->nesting, scan->rest);
    bool is_code = belongs_to_code(scan, &line);
    const char *in_bare = find_fence(line.bare), *fence = find_fence(line.text);
    char *left = NULL;
    if (fence && (in_bare || !is_code) &&
        !(is_code && scan->block && fence != line.text + code_line_indent(&line)) &&
        open_fence(scan, line.text, fence, &left))
        return left;
    if (!is_code) {
        take_prose(scan, &line);
        return NULL;
    }
    if (!scan->block)
        open_block(scan);
    /* Drop any fence that ends this line of code. Text that was copied from inside a fenced block
     * has a closing fence but no opening one. */
    OWNED char *code = in_bare ? strndup(line.text, (size_t)(in_bare - line.bare)) : strdup(text);
    add_line(scan, code);
    return NULL;
}

static char *read_inside(Scan *scan, const char *text) {
    OWNED_LINE CodeLine line = code_line_read(text, scan->nesting, scan->rest);
    /* A fence inside a Python string is normally ignored. But a block without a language may hold
     * prose, whose apostrophes look like unclosed strings. In that case search the raw text, so
     * that the closing fence is still found. */
    bool literal = !scan->block || (code_line_has_code(&line) && !line.after.quote &&
                                    text_ends(line.text, scan->fence));
    const char *searched = literal ? line.text : line.bare, *fence = strstr(searched, scan->fence);
    if (!fence) {
        if (scan->block)
            add_line(scan, text);
        return NULL;
    }
    OWNED char *before = strndup(line.text, (size_t)(fence - searched));
    const char *marks = line.text + strlen(before), *after = marks + strspn(marks, "`~");
    if (scan->block && !is_blank(before))
        add_line(scan, before);
    end_block(scan);
    /* A fence that names Python opens a new block, even if the previous block was never closed. */
    return strdup(strncasecmp(after, "py", 2) == 0 ? marks : after);
}

static void read_line(Scan *scan, const char *line, size_t length) {
    char *part = strndup(line, length);
    for (int count = 0; part && count < MOST_PARTS_OF_A_LINE; count++) {
        OWNED char *read = part;
        part = (*scan->fence ? read_inside : read_outside)(scan, read);
    }
    free(part);
}

/* Returns the text after the model's reasoning. The reasoning is skipped because it may hold drafts
 * of the bot. */
static const char *skip_reasoning(Scan *scan, const char *text) {
    const char *rest = wrapping_skip_reasoning(text);
    scan->found.only_reasons = !rest;
    if (!rest)
        return "";
    for (const char *at = text; at < rest; at++)
        scan->number += *at == '\n';
    if (memmem(text, (size_t)(rest - text), "def decide", strlen("def decide")))
        scan->found.reasoning_lines = scan->number;
    return rest;
}

Blocks blocks_find(const char *answer) {
    Scan scan = {.number = 1, .doubtful = -1, .prompt_at = -1};
    OWNED char *copied = copied_text_restore(answer),
               *text = wrapping_remove(copied, &scan.found.is_cut_off);
    wrapping_cut_end_token(text);
    for (const char *line = skip_reasoning(&scan, text); *line; line = scan.rest, scan.number++) {
        size_t length = strcspn(line, "\n");
        scan.rest = line + length + (line[length] == '\n');
        read_line(&scan, line, length);
    }
    if (scan.block)
        scan.block->unclosed = scan.block->fenced;
    end_block(&scan);
    if (scan.in_prompt)
        keep_first(&scan.found, scan.prompt_at);
    free(scan.prose);
    return scan.found;
}

void blocks_clear(Blocks *blocks) {
    keep_first(blocks, 0);
    arrfree(blocks->blocks);
}
