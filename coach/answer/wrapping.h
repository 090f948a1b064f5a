/* Removes what a model's tools put around its answer: JSON, reasoning and end tokens. */
#pragma once

#include <stdbool.h>

/* Returns the unescaped answer if it is inside JSON or has its newlines written as \n. Otherwise
 * returns a copy of the text. `is_cut_off` is set if the text ends inside the JSON string that
 * holds the answer. */
char *wrapping_remove(const char *text, bool *is_cut_off);

/* Returns the text after the model's reasoning, or NULL if the text ends inside the reasoning. */
const char *wrapping_skip_reasoning(const char *text);

/* Cuts off, in place, a token that marks the end of the model's turn. */
void wrapping_cut_end_token(char *text);
