#include "judge/answer.h"

#include "block_names.h"

#include <string.h>

enum { MOST_ASSUMPTIONS = 6, NONE = -1 };

const AnswerProblem ANSWER_WITHOUT_CODE = {
    "no_code", "holds no bot: it has no code with `def decide(state, memory)`"};
const AnswerProblem ANSWER_CUT_OFF = {
    "cut_off",
    "is cut off: its last code block never ends. Copy all of it, or ask for a shorter bot"};
const AnswerProblem ANSWER_IS_PROMPT = {
    "no_code",
    "holds no bot: it is the prompt itself. Give that to a model, and bring back its reply"};

#define DECIDES "^(([Aa]sync +)?[Dd][Ee][Ff]\\s+decide\\b|decide *=)"

typedef struct {
    const Block *block;
    BlockNames names;
    bool decides, taken;
} Part;

typedef struct {
    Part *parts;
    int count, chosen;
} Choice;

static bool has_line(const Block *block, const char *pattern) {
    for (int i = 0; i < arrlen(block->lines); i++)
        if (line_matches(pattern, block->lines[i].bare))
            return true;
    return false;
}

static const CodeLine *first_statement(const Block *block) {
    for (int i = 0; i < arrlen(block->lines); i++)
        if (code_line_has_code(&block->lines[i]))
            return &block->lines[i];
    return NULL;
}

/* A block without a language may as well hold commands, or what they print. */
static bool may_be_code(const Part *part) {
    return part->decides || part->block->named ||
           code_line_is_statement(first_statement(part->block));
}

/* As in "The old one was:". Only the last sentence speaks of what follows. */
static bool is_called_old(const Block *block) {
    const char *sentence = pattern_end("^(.*[.!?] +)?", block->lead_in);
    return pattern_matches("(?i)\\b(old|older|previous|earlier|original|former)\\b|^\\W*before\\W*$"
                           "|for (reference|comparison)",
                           sentence) &&
           !pattern_matches(
               "(?i)\\b(new|correct|fix|improv|updat|better|final|instead|now\\b|replac|"
               "rewrit|revis|use\\b|try\\b|should|than\\b|unlike|beats)",
               sentence);
}

/* It leaves lines out, or is a signature alone. */
static bool is_excerpt(const Block *block, int longest) {
    bool elides = arrlen(block->lines) == 1 && !has_line(block, "\\breturn\\b|=");
    for (int i = 0; i < arrlen(block->lines); i++)
        elides |= line_matches("(?i)(^|:)\\s*(\\.\\.\\.)\\s*(#|$)|^#\\W*(\\.\\.\\.)"
                               "|^#.*\\b(rest of|unchanged|as before|as above)\\b",
                               block->lines[i].text);
    return elides && 4 * arrlen(block->lines) <= 3 * longest;
}

/* The last whole `decide`, since a later one corrects an earlier. Without any, it is the last block
 * with a function, whose check will say what it has instead. */
static int choose(const Choice *choice) {
    int longest = 0;
    for (int i = 0; i < choice->count; i++)
        if (choice->parts[i].decides)
            longest = MAX(longest, (int)arrlen(choice->parts[i].block->lines));
    int chosen = NONE, best = 1;
    for (int i = 0; i < choice->count; i++) {
        const Block *block = choice->parts[i].block;
        int merit = choice->parts[i].decides
                        ? 2 + !is_called_old(block) + 2 * !is_excerpt(block, longest)
                        : has_line(block, "^def +\\w+ *\\(");
        chosen = merit >= best ? i : chosen;
        best = MAX(best, merit);
    }
    return chosen;
}

/* Imports and functions that lead up to it. */
static void take_opening(const Choice *choice) {
    for (int i = choice->chosen - 1; i >= 0 && !choice->parts[i].decides; i--) {
        const Block *block = choice->parts[i].block;
        choice->parts[i].taken = block->fenced == choice->parts[choice->chosen].block->fenced &&
                                 has_line(block, "^(import|from|def|class) ") &&
                                 may_be_code(&choice->parts[i]) &&
                                 !has_line(block, "\\bdecide\\b|^return\\b.*,");
    }
}

/* Which part each name comes from: the first that has offered it. */
typedef struct {
    TextSet names;
    Part **parts;
} Offers;

static void offer_names(Offers *offers, Part *part) {
    for (int i = 0; i < arrlen(part->names.offered.texts); i++)
        if (text_set_add(&offers->names, part->names.offered.texts[i]) >= arrlen(offers->parts))
            arrput(offers->parts, part);
}

/* A name that the taken blocks lack comes from the nearest block before, or else after. */
static void take_needed(const Choice *choice) {
    Offers offers = {0};
    Part **waiting = NULL, *chosen = &choice->parts[choice->chosen];
    for (Part *part = choice->parts; part <= chosen; part++)
        if (part->taken)
            offer_names(&offers, arrput(waiting, part));
    for (int i = choice->chosen - 1; i >= 0; i--)
        offer_names(&offers, &choice->parts[i]);
    for (Part *part = chosen + 1; part < choice->parts + choice->count; part++)
        if (!part->decides)
            offer_names(&offers, part);
    while (arrlen(waiting) > 0) {
        const BlockNames *names = &arrpop(waiting)->names;
        for (int i = 0; offers.parts && i < arrlen(names->used.texts); i++) {
            int offer = text_set_find(&offers.names, names->used.texts[i]);
            if (offer >= 0 && !offers.parts[offer]->taken &&
                text_set_find(&names->bound, names->used.texts[i]) < 0)
                arrput(waiting, offers.parts[offer])->taken = true;
        }
    }
    text_set_clear(&offers.names);
    arrfree(offers.parts);
    arrfree(waiting);
}

static void append_block(FILE *code, const Block *block, bool with_decide) {
    bool skipping = false;
    if (ftell(code) > 0)
        fputc('\n', code);
    for (int i = 0; i < arrlen(block->lines); i++) {
        const CodeLine *line = &block->lines[i];
        if (code_line_has_code(line) && code_line_indent(line) == 0)
            skipping = !with_decide && line_matches(DECIDES, line->bare);
        if (!skipping)
            fprintf(code, "%s\n", line->text);
    }
}

static char *lines_of(const Block *block) {
    return block->first == block->last ? text_format("line %d", block->first)
                                       : text_format("lines %d to %d", block->first, block->last);
}

#define assume(said, ...) arrput(*(said), text_format(__VA_ARGS__))

static void explain_part(char ***said, const Choice *choice, const Part *part) {
    const Part *chosen = &choice->parts[choice->chosen];
    OWNED char *own = lines_of(part->block), *played = lines_of(chosen->block);
    if (part->taken && part->block->doubtful)
        assume(said, "line %d of the answer was taken for prose, and left out",
               part->block->doubtful);
    if (part == chosen || !may_be_code(part))
        return;
    if (part->decides)
        assume(said, "the answer's `decide` in %s is played, and the one in %s was left out%s",
               played, own,
               part->taken ? ". The rest of that block was kept, since the bot uses it" : "");
    else if (!part->taken)
        assume(said,
               "the code in %s of the answer was left out: the bot, in %s, takes nothing from it",
               own, played);
    else if (!part->block->fenced)
        assume(said, "the answer's code in %s and in %s was joined, without the words between", own,
               played);
}

static void explain(char ***said, const Choice *choice, const Blocks *found) {
    if (found->reasoning_lines)
        assume(said,
               "the drafts in the model's reasoning, up to line %d of the answer, were left out",
               found->reasoning_lines);
    if (choice->parts[choice->chosen].block->unclosed)
        assume(said,
               "the answer's last code block has no closing fence, and was taken to be whole");
    for (int i = 0; i < choice->count; i++)
        explain_part(said, choice, &choice->parts[i]);
    int more = 0;
    for (; arrlen(*said) > MOST_ASSUMPTIONS; more++)
        free(arrpop(*said));
    if (more > 0)
        assume(said, "%d more part%s of the answer went the same way", more, plural(more));
}

/* People often stop selecting just before the closing fence. */
static bool is_cut_off(const Part *last) {
    const Block *block = last->block;
    if (!block->unclosed || !may_be_code(last))
        return false;
    if (!last->decides)
        return true;
    const CodeLine *end = &arrlast(block->lines);
    return end->ends_in_string || end->after.brackets ||
           !(line_matches("\\breturn\\b.*(, *\\w+|[)}]) *#?$", end->bare) ||
             (code_line_indent(end) == 0 && line_matches("^#|[]" WORD ")}\"']$", end->bare) &&
              code_line_is_statement(end)) ||
             *end->text == '#');
}

static void fill_answer(Answer *answer, Choice *choice, const Blocks *found) {
    choice->chosen = choose(choice);
    if (choice->count > 0 && is_cut_off(&choice->parts[choice->count - 1]))
        answer->problem = &ANSWER_CUT_OFF;
    else if (choice->chosen == NONE)
        answer->problem = found->had_prompt ? &ANSWER_IS_PROMPT : &ANSWER_WITHOUT_CODE;
    if (answer->problem)
        return;
    choice->parts[choice->chosen].taken = true;
    take_opening(choice);
    take_needed(choice);
    Collector collector;
    FILE *code = collector_open(&collector);
    for (int i = 0; i < choice->count; i++)
        if (choice->parts[i].taken)
            append_block(code, choice->parts[i].block, i == choice->chosen);
    answer->code = collector_close(&collector);
    explain(&answer->assumptions, choice, found);
}

Answer answer_read(const char *text) {
    Blocks found = blocks_find(text);
    OWNED Part *parts = calloc(arrlen(found.blocks) + 1, sizeof(Part));
    Choice choice = {parts, (int)arrlen(found.blocks)};
    for (int i = 0; i < choice.count; i++) {
        const Block *block = found.blocks[i];
        parts[i] = (Part){block, block_names(block), has_line(block, DECIDES)};
    }
    Answer answer = {0};
    fill_answer(&answer, &choice, &found);
    for (int i = 0; i < choice.count; i++)
        block_names_clear(&parts[i].names);
    blocks_clear(&found);
    patterns_forget();
    return answer;
}

Answer answer_verbatim(const char *code) {
    return (Answer){strdup(code)};
}

void answer_clear(Answer *answer) {
    free(answer->code);
    text_list_free(answer->assumptions);
}
