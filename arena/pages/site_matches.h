/* The matches that a static site has, and their files. */
#pragma once

#include "site_folder.h"

typedef struct {
    const SitePlan *plan;
    SiteFolder *folder;
    Visit visit;
} Site;

/* Of MatchRecord: the `most` that are most worth their room, newest first. This is settled before
 * any page is written, so that none links to a match that is left out. It fills the visit's
 * `files`. */
GPtrArray *site_choose_matches(const Site *site, guint most);

bool site_put_match_files(const Site *site, const MatchRecord *record, GError **error);
