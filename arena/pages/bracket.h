/* A knockout's bracket, for templates/bracket_tree.html. */
#pragma once

#include "pages/visit.h"

/* Its rounds. One that is to be played through shows no result, and has each tie's matches. */
json_t *bracket_rounds(const Visit *visit, const Event *event, bool played_through);
