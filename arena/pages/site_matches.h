/* Chooses the matches that a static site includes, and writes their files. */
#pragma once

#include "site_folder.h"

typedef struct {
    const SitePlan *plan;
    SiteFolder *folder;
    Visit visit;
} Site;

/* Returns an array of MatchRecord, newest first: the matches most worth including, up to `most`.
 * Also fills the visit's `files`. Call this before writing any page, so that no page links to a
 * match that is left out. */
GPtrArray *site_choose_matches(const Site *site, guint most);

bool site_put_match_files(const Site *site, const MatchRecord *record, GError **error);
