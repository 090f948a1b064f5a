/* Finds the one bot in a model's answer, from its text alone. The code is only cut out here, never
 * parsed or run. docs/practice.md has the rules. */
#pragma once

#include <stdbool.h>

enum { ANSWER_MOST_BYTES = 4 << 20 };

/* Why an answer gives no bot. */
typedef struct {
    const char *cause;
    const char *message; /* what the answer is or has, and what to do: "is cut off: ..." */
} AnswerProblem;

extern const AnswerProblem ANSWER_WITHOUT_CODE, ANSWER_CUT_OFF, ANSWER_ONLY_REASONS,
    ANSWER_IS_PROMPT;

typedef struct {
    char *code;                   /* NULL if there is a problem */
    const AnswerProblem *problem; /* or NULL */
    char **assumptions; /* a list: a sentence for each thing that was left out or joined */
} Answer;

/* The text is valid UTF-8. */
Answer answer_read(const char *text);

/* For a text that is known to be bot.py itself. */
Answer answer_verbatim(const char *code);

/* The line of the first comment in some code that stands in for code that was left out, such as
 * "# ... the rest as before ...". 0 if there is none. */
int answer_find_gap(const char *code);
#define SAYS_GAP                                                                                   \
    "this comment seems to stand for code that was left out, so the bot is incomplete: ask the "   \
    "model for the whole file"

void answer_clear(Answer *answer);
