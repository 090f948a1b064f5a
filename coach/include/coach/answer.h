/* Extracts the bot's code from the text of a language model's answer. The code is never parsed or
 * run here. docs/practice.md describes the rules of extraction. */
#pragma once

#include <stdbool.h>

enum { ANSWER_MOST_BYTES = 4 << 20 };

/* The reason that no bot could be extracted from an answer. */
typedef struct {
    const char *cause;
    const char *message; /* completes a sentence that begins "the answer", and gives advice */
} AnswerProblem;

extern const AnswerProblem ANSWER_WITHOUT_CODE, ANSWER_CUT_OFF, ANSWER_ONLY_REASONS,
    ANSWER_IS_PROMPT;

typedef struct {
    char *code;                   /* NULL if there is a problem */
    const AnswerProblem *problem; /* NULL if code was found */
    char **assumptions; /* a list of sentences, one for each part that was left out or joined */
} Answer;

/* The text must be valid UTF-8. */
Answer answer_read(const char *text);

/* Takes the text unchanged as the code. Use this when the text is known to be bot.py itself. */
Answer answer_verbatim(const char *code);

/* Returns the line number of the first comment that stands in for omitted code, such as "# ... the
 * rest as before ...". Returns 0 if there is none. */
int answer_find_gap(const char *code);
#define SAYS_GAP                                                                                   \
    "this comment seems to stand for code that was left out, so the bot is incomplete: ask the "   \
    "model for the whole file"

void answer_clear(Answer *answer);
