/* A knockout's bracket, for templates/bracket_tree.html. */
#pragma once

#include "pages/visit.h"

/* Returns the bracket's rounds. Set `played_through` for the page that reveals the results one
 * pairing at a time. Each pairing then lists its matches, and starts out undecided unless it is a
 * bye. */
json_t *bracket_rounds(const Visit *visit, const Event *event, bool played_through);
