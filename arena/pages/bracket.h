/* A knockout's bracket, for templates/bracket_tree.html. */
#pragma once

#include "pages/visit.h"

/* Returns the bracket's rounds. With `played_through`, the visitor watches the bracket tie by tie,
 * so each tie lists its matches, and only byes are marked as decided. */
json_t *bracket_rounds(const Visit *visit, const Event *event, bool played_through);
