#include "coach/answer.h"

#include "block_names.h"

#include <string.h>

enum { MOST_ASSUMPTIONS = 6, MOST_CORRECTIONS = 8, MOST_CORRECTION_LINES = 20, NONE = -1 };

const AnswerProblem ANSWER_WITHOUT_CODE = {
    .cause = "no_code", .message = "holds no bot: it has no code with `def decide(state, memory)`"};
const AnswerProblem ANSWER_CUT_OFF = {
    .cause = "cut_off",
    .message =
        "is cut off: its last code block never ends. Copy all of it, or ask for a shorter bot"};
const AnswerProblem ANSWER_ONLY_REASONS = {
    .cause = "cut_off",
    .message = "is cut off: it ends inside the model's reasoning. Ask "
               "again with a higher limit on its length"};
const AnswerProblem ANSWER_IS_PROMPT = {
    .cause = "no_code",
    .message =
        "holds no bot: it is the prompt itself. Give that to a model, and bring back its reply"};

#define DECIDES "^(([Aa]sync +)?[Dd][Ee][Ff]\\s+decide\\b|decide *=)"

typedef struct {
    const Block *block;
    BlockNames names;
    bool decides, taken;
    char *redefined; /* a name that the bot already has, and that this later block defines again */
    bool corrects;   /* the prose before this block says that it replaces that definition */
    bool is_written; /* this block has been written to the output as a correction */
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

/* False if the block is probably shell commands or their output. A block counts as Python if it
 * defines `decide`, is labelled as Python, or begins with a Python statement. */
static bool may_be_code(const Part *part) {
    return part->decides || part->block->named ||
           code_line_is_statement(first_statement(part->block));
}

/* True if the prose before the block calls it an old version, as in "The old one was:". Only the
 * last sentence is read, since that sentence introduces the block. */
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

/* True if the block is only an excerpt: it omits lines or is just a signature, and it is also much
 * shorter than `longest`, the line count of the longest block that defines `decide`. */
static bool is_excerpt(const Block *block, int longest) {
    bool elides = arrlen(block->lines) == 1 && !has_line(block, "\\breturn\\b|=");
    for (int i = 0; i < arrlen(block->lines); i++)
        elides |= line_matches("(?i)(^|:)\\s*(\\.\\.\\.)\\s*(#|$)|^#\\W*(\\.\\.\\.)"
                               "|^#.*\\b(rest of|unchanged|as before|as above)\\b",
                               block->lines[i].text);
    return elides && 4 * arrlen(block->lines) <= 3 * longest;
}

/* Returns the index of the block that holds the bot, or NONE. The last block with a complete
 * `decide` is preferred, since a later version corrects an earlier one. If no block has `decide`,
 * the last block with any function is chosen, so that `check` can report what the code defines
 * instead. */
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

/* Includes in the bot's code the blocks of imports and definitions that come before the chosen
 * block. The search goes back only as far as the previous block that defines `decide`. */
static void take_opening(const Choice *choice) {
    for (int i = choice->chosen - 1; i >= 0 && !choice->parts[i].decides; i--) {
        const Block *block = choice->parts[i].block;
        choice->parts[i].taken = block->fenced == choice->parts[choice->chosen].block->fenced &&
                                 has_line(block, "^(import|from|def|class) ") &&
                                 may_be_code(&choice->parts[i]) &&
                                 !has_line(block, "\\bdecide\\b|^return\\b.*,");
    }
}

/* Maps each name to the part that defines it. If several parts do, the first one added is kept. */
typedef struct {
    TextSet names;
    Part **parts;
} Offers;

static void offer_names(Offers *offers, Part *part) {
    for (int i = 0; i < arrlen(part->names.offered.texts); i++)
        if (text_set_add(&offers->names, part->names.offered.texts[i]) >= arrlen(offers->parts))
            arrput(offers->parts, part);
}

/* Includes further blocks in the bot's code, if they define names that the code uses but does not
 * define. If several blocks define a name, the nearest one before the chosen block is preferred,
 * and then the nearest one after it. */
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

static bool is_called_a_correction(const Block *block) {
    return pattern_matches(
               "(?i)\\b(replac|correct|fix|should (be|read)|instead|chang|updat|swap|oops|bug)",
               block->lead_in) &&
           !pattern_matches("(?i)\\b(optional|alternativ|if you|could|might|you can|variant|for (a "
                            ")?(more|less))",
                            block->lead_in);
}

static bool is_offered(const Choice *choice, const char *name) {
    for (int i = 0; i <= choice->chosen; i++)
        if (choice->parts[i].taken && text_set_find(&choice->parts[i].names.offered, name) >= 0)
            return true;
    return false;
}

/* Finds later blocks that correct a definition in the bot, as when a model ends with "replace `vec`
 * with:" and a block. Only the last few blocks are examined, since each needs a pass over the other
 * blocks. */
static void take_corrections(const Choice *choice) {
    for (int i = MAX(choice->chosen + 1, choice->count - MOST_CORRECTIONS); i < choice->count;
         i++) {
        Part *part = &choice->parts[i];
        for (int line = 0; !part->taken && !part->decides && !part->redefined &&
                           line < MIN(arrlen(part->block->lines), MOST_CORRECTION_LINES);
             line++) {
            OWNED char *name = name_defined_by(&part->block->lines[line]);
            part->redefined = name && is_offered(choice, name) ? strdup(name) : NULL;
        }
        part->corrects = part->redefined && is_called_a_correction(part->block);
    }
}

/* Returns the last part that corrects the definition on this line, or NULL. */
static Part *correction_of(const Choice *choice, const CodeLine *line) {
    OWNED char *name = NULL;
    for (int i = choice->count - 1; i > choice->chosen && i >= choice->count - MOST_CORRECTIONS;
         i--) {
        Part *part = &choice->parts[i];
        name = name || !part->corrects ? name : name_defined_by(line);
        if (name && part->corrects && text_set_find(&part->names.offered, name) >= 0)
            return part;
    }
    return NULL;
}

/* A correction is written once, in the place of the first definition that it replaces. */
static void append_correction(FILE *code, Part *correction) {
    for (int i = 0; !correction->is_written && i < arrlen(correction->block->lines); i++)
        fprintf(code, "%s\n", correction->block->lines[i].text);
    correction->is_written = true;
}

static void append_part(FILE *code, const Choice *choice, int index) {
    const Block *block = choice->parts[index].block;
    bool skipping = false;
    if (ftell(code) > 0)
        fputc('\n', code);
    for (int i = 0; i < arrlen(block->lines); i++) {
        const CodeLine *line = &block->lines[i];
        if (code_line_has_code(line) && code_line_indent(line) == 0 && !line->before.brackets) {
            Part *correction = correction_of(choice, line);
            skipping = correction || (index != choice->chosen && line_matches(DECIDES, line->bare));
            if (correction)
                append_correction(code, correction);
        }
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
    else if (part->is_written)
        assume(said, "the `%.40s` in %s of the answer is played in place of the earlier one",
               part->redefined, own);
    else if (part->redefined)
        assume(said,
               "the code in %s of the answer defines `%.40s` again, and was left out: to play it, "
               "ask for the whole file",
               own, part->redefined);
    else if (!part->taken)
        assume(said,
               "the code in %s of the answer was left out: the bot, in %s, uses nothing from that "
               "code",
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
        assume(said, "%d more part%s of the answer had to be interpreted, with no note shown here",
               more, plural(more));
}

/* True if the last block seems truncated. A missing closing fence is not enough to tell, because
 * people often stop selecting text just before that fence. */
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
    if (found->only_reasons)
        answer->problem = &ANSWER_ONLY_REASONS;
    else if (found->is_cut_off ||
             (choice->count > 0 && is_cut_off(&choice->parts[choice->count - 1])))
        answer->problem = &ANSWER_CUT_OFF;
    else if (choice->chosen == NONE)
        answer->problem = found->had_prompt ? &ANSWER_IS_PROMPT : &ANSWER_WITHOUT_CODE;
    if (answer->problem)
        return;
    choice->parts[choice->chosen].taken = true;
    take_opening(choice);
    take_needed(choice);
    take_corrections(choice);
    Collector collector;
    FILE *code = collector_open(&collector);
    for (int i = 0; i < choice->count; i++)
        if (choice->parts[i].taken)
            append_part(code, choice, i);
    answer->code = collector_close(&collector);
    explain(&answer->assumptions, choice, found);
}

Answer answer_read(const char *text) {
    Blocks found = blocks_find(text);
    OWNED Part *parts = calloc(arrlen(found.blocks) + 1, sizeof(Part));
    Choice choice = {.parts = parts, .count = (int)arrlen(found.blocks)};
    for (int i = 0; i < choice.count; i++) {
        const Block *block = found.blocks[i];
        parts[i] = (Part){
            .block = block, .names = block_names(block), .decides = has_line(block, DECIDES)};
    }
    Answer answer = {0};
    fill_answer(&answer, &choice, &found);
    for (int i = 0; i < choice.count; i++) {
        block_names_clear(&parts[i].names);
        free(parts[i].redefined);
    }
    blocks_clear(&found);
    patterns_forget();
    return answer;
}

Answer answer_verbatim(const char *code) {
    return (Answer){.code = strdup(code)};
}

void answer_clear(Answer *answer) {
    free(answer->code);
    text_list_free(answer->assumptions);
}
