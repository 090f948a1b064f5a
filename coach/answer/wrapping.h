/* Takes off what a model's tools put around its answer. */
#pragma once

#include <stdbool.h>

/* The answer inside some JSON, or with its line ends written as \n, or else a copy of the text.
 * `is_cut_off` is set if the text ends inside the JSON string that holds the answer. */
char *wrapping_remove(const char *text, bool *is_cut_off);

/* What follows a reasoning model's thoughts, or NULL if the text ends before they do. */
const char *wrapping_skip_reasoning(const char *text);

/* Cuts off, in place, a token that marks the end of the model's turn. */
void wrapping_cut_end_token(char *text);
