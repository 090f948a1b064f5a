/* Chooses the matches that a static site includes. */
#pragma once

#include "site_files.h"

/* Returns an array of MatchRecord, newest first: the matches most worth including, up to `most`.
 * Also fills the visit's `files`. Call this before writing any page, so that no page links to a
 * match that is left out. */
GPtrArray *site_choose_matches(const Site *site, guint most);
