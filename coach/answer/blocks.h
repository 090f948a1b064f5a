/* Cuts an answer into its blocks of Python, with or without fences. */
#pragma once

#include "code_line.h"

typedef struct {
    CodeLine *lines; /* a list, without the indent that they all have */
    int first, last; /* in the answer, from 1 */
    bool fenced;
    bool named;    /* its fence says that it is Python */
    bool unclosed; /* it has an opening fence and no closing one */
    char *lead_in; /* the last line of prose before it, or empty */
    /* The number of a line that touches it, and was taken for prose though it is no sentence. */
    int doubtful;
} Block;

typedef struct {
    Block **blocks;      /* a list */
    bool had_prompt;     /* the arena's own prompt is in it, whose blocks are not listed */
    bool is_cut_off;     /* the text ends inside the JSON that wraps the answer */
    bool only_reasons;   /* the text ends before the model's reasoning does */
    int reasoning_lines; /* that were passed over, if they hold a draft */
} Blocks;

/* The answer is valid UTF-8. */
Blocks blocks_find(const char *answer);
void blocks_clear(Blocks *blocks);
