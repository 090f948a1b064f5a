/* Splits a model's answer into blocks of Python, whether or not they have Markdown fences. */
#pragma once

#include "code_line.h"

typedef struct {
    CodeLine *lines; /* a list, with the common indent removed */
    int first, last; /* line numbers in the answer, counted from 1 */
    bool fenced;
    bool named;    /* its fence says that it is Python */
    bool unclosed; /* it has an opening fence and no closing one */
    char *lead_in; /* the last line of prose before it, or empty */
    /* The number of a line, just before or after the block, that was left out as prose but may
     * really be code. 0 if there is no such line. */
    int doubtful;
} Block;

typedef struct {
    Block **blocks;      /* a list */
    bool had_prompt;     /* the text includes the arena's prompt, whose blocks are skipped */
    bool is_cut_off;     /* the text ends inside the JSON that wraps the answer */
    bool only_reasons;   /* the text ends before the model's reasoning does */
    int reasoning_lines; /* lines of reasoning skipped, or 0 if they hold no draft bot */
} Blocks;

/* The answer must be valid UTF-8. */
Blocks blocks_find(const char *answer);
void blocks_clear(Blocks *blocks);
