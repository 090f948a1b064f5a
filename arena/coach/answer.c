#include "coach/answer.h"

#include "block_names.h"
#include "support/text.h"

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

#define DECIDES "^((?i:(async +)?def)\\s+decide\\b|decide *=)"

typedef struct {
    const Block *block;
    BlockNames names;
    bool decides, taken;
} Part;

typedef struct {
    Part *parts;
    int count, chosen;
} Choice;

static bool line_matches(const char *pattern, const char *line) {
    g_autofree char *opening = line_opening(line);
    return text_matches(pattern, opening);
}

static bool has_line(const Block *block, const char *pattern) {
    for (guint i = 0; i < block->lines->len; i++)
        if (line_matches(pattern, block_line(block, i)->bare))
            return true;
    return false;
}

static const CodeLine *first_statement(const Block *block) {
    for (guint i = 0; i < block->lines->len; i++)
        if (code_line_has_code(block_line(block, i)))
            return block_line(block, i);
    return NULL;
}

/* A block without a language may as well hold commands, or what they print. */
static bool may_be_code(const Part *part) {
    return part->decides || part->block->named ||
           code_line_is_statement(first_statement(part->block));
}

/* As in "The old one was:". Only the last sentence speaks of what follows. */
static bool is_called_old(const Block *block) {
    g_autofree char *sentence = text_replace("^.*[.!?] +", block->lead_in, "");
    return text_matches("(?i)\\b(old|older|previous|earlier|original|former)\\b|^\\W*before\\W*$"
                        "|for (reference|comparison)",
                        sentence) &&
           !text_matches("(?i)\\b(new|correct|fix|improv|updat|better|final|instead|now\\b|replac|"
                         "rewrit|revis|use\\b|try\\b|should|than\\b|unlike|beats)",
                         sentence);
}

/* It leaves lines out, or is a signature alone. */
static bool is_excerpt(const Block *block, guint longest) {
    bool elides = block->lines->len == 1 && !has_line(block, "\\breturn\\b|=");
    for (guint i = 0; i < block->lines->len; i++)
        elides |= line_matches("(?i)(^|:)\\s*(\\.\\.\\.|…)\\s*(#|$)|^#\\W*(\\.\\.\\.|…)"
                               "|^#.*\\b(rest of|unchanged|as before|as above)\\b",
                               block_line(block, i)->text);
    return elides && 4 * block->lines->len <= 3 * longest;
}

/* The last whole `decide`, since a later one corrects an earlier. Without any, it is the last block
 * with a function, whose check will say what it has instead. */
static int choose(const Choice *choice) {
    guint longest = 0;
    for (int i = 0; i < choice->count; i++)
        if (choice->parts[i].decides)
            longest = MAX(longest, choice->parts[i].block->lines->len);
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

static void offer_names(GHashTable *offers, Part *part) {
    g_autoptr(GList) names = g_hash_table_get_keys(part->names.offered);
    for (const GList *name = names; name; name = name->next)
        if (!g_hash_table_contains(offers, name->data))
            g_hash_table_insert(offers, name->data, part);
}

/* A name that the taken blocks lack comes from the nearest block before, or else after. */
static void take_needed(const Choice *choice) {
    g_autoptr(GHashTable) offers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Part *chosen = &choice->parts[choice->chosen];
    for (Part *part = choice->parts; part <= chosen; part++)
        if (part->taken) {
            offer_names(offers, part);
            g_ptr_array_add(waiting, part);
        }
    for (int i = choice->chosen - 1; i >= 0; i--)
        offer_names(offers, &choice->parts[i]);
    for (Part *part = chosen + 1; part < choice->parts + choice->count; part++)
        if (!part->decides)
            offer_names(offers, part);
    for (guint i = 0; i < waiting->len; i++) {
        g_autoptr(GList) names = g_hash_table_get_keys(((Part *)waiting->pdata[i])->names.needed);
        for (const GList *name = names; name; name = name->next) {
            Part *offer = g_hash_table_lookup(offers, name->data);
            if (!offer || offer->taken)
                continue;
            offer->taken = true;
            g_ptr_array_add(waiting, offer);
        }
    }
}

static void append_block(GString *code, const Block *block, bool with_decide) {
    bool skipping = false;
    if (code->len > 0)
        g_string_append_c(code, '\n');
    for (guint i = 0; i < block->lines->len; i++) {
        const CodeLine *line = block_line(block, i);
        if (code_line_has_code(line) && code_line_indent(line) == 0)
            skipping = !with_decide && line_matches(DECIDES, line->bare);
        if (!skipping)
            g_string_append_printf(code, "%s\n", line->text);
    }
}

static char *lines_of(const Block *block) {
    return block->first == block->last
               ? g_strdup_printf("line %d", block->first)
               : g_strdup_printf("lines %d to %d", block->first, block->last);
}

static void explain_part(GPtrArray *said, const Choice *choice, const Part *part) {
    const Part *chosen = &choice->parts[choice->chosen];
    g_autofree char *own = lines_of(part->block), *played = lines_of(chosen->block);
    if (part->taken && part->block->doubtful)
        texts_add(said, "line %d of the answer was taken for prose, and left out",
                  part->block->doubtful);
    if (part == chosen || !may_be_code(part))
        return;
    if (part->decides)
        texts_add(said, "the answer's `decide` in %s is played, and the one in %s was left out%s",
                  played, own,
                  part->taken ? ". The rest of that block was kept, since the bot uses it" : "");
    else if (!part->taken)
        texts_add(
            said,
            "the code in %s of the answer was left out: the bot, in %s, takes nothing from it", own,
            played);
    else if (!part->block->fenced)
        texts_add(said, "the answer's code in %s and in %s was joined, without the words between",
                  own, played);
}

static void explain(GPtrArray *said, const Choice *choice, const Blocks *found) {
    if (found->reasoning_lines)
        texts_add(said,
                  "the drafts in the model's reasoning, up to line %d of the answer, were left out",
                  found->reasoning_lines);
    if (choice->parts[choice->chosen].block->unclosed)
        texts_add(said,
                  "the answer's last code block has no closing fence, and was taken to be whole");
    for (int i = 0; i < choice->count; i++)
        explain_part(said, choice, &choice->parts[i]);
    guint more = said->len - MIN(said->len, MOST_ASSUMPTIONS);
    g_ptr_array_set_size(said, (int)(said->len - more));
    if (more > 0)
        texts_add(said, "%u more part%s of the answer went the same way", more, plural(more));
}

/* People often stop selecting just before the closing fence. */
static bool is_cut_off(const Part *last) {
    const Block *block = last->block;
    if (!block->unclosed || !may_be_code(last))
        return false;
    if (!last->decides)
        return true;
    const CodeLine *end = block_line(block, block->lines->len - 1);
    return end->ends_in_string || end->after.brackets ||
           !(line_matches("\\breturn\\b.*(, *\\w+|\\)|\\}) *#?$", end->bare) ||
             (code_line_indent(end) == 0 && line_matches("^#|[\\w)\\]}\"']$", end->bare) &&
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
    GString *code = g_string_new(NULL);
    for (int i = 0; i < choice->count; i++)
        if (choice->parts[i].taken)
            append_block(code, choice->parts[i].block, i == choice->chosen);
    answer->code = g_string_free(code, FALSE);
    explain(answer->assumptions, choice, found);
}

Answer answer_read(const char *text) {
    g_auto(Blocks) found = blocks_find(text);
    g_autofree Part *parts = g_new0(Part, found.blocks->len + 1);
    Choice choice = {parts, (int)found.blocks->len};
    for (int i = 0; i < choice.count; i++) {
        const Block *block = found.blocks->pdata[i];
        parts[i] = (Part){block, block_names(block), has_line(block, DECIDES)};
    }
    Answer answer = {.assumptions = texts_new()};
    fill_answer(&answer, &choice, &found);
    for (int i = 0; i < choice.count; i++)
        block_names_clear(&parts[i].names);
    return answer;
}

Answer answer_verbatim(const char *code) {
    return (Answer){g_strdup(code), .assumptions = texts_new()};
}

void answer_clear(Answer *answer) {
    g_free(answer->code);
    g_clear_pointer(&answer->assumptions, g_ptr_array_unref);
}
