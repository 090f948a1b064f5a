/* Makes the files of each match on a static site: the replay, the viewer's data and the
 * pictures. */
#pragma once

#include "site_folder.h"

typedef struct {
    const SitePlan *plan;
    SiteFolder *folder;
    Visit visit;
} Site;

/* Returns true if the site's folder has an up-to-date copy of each of the match's files. */
bool site_has_match_files(const Site *site, const MatchRecord *record);

/* Reads the site's own copy of a replay, which survives if the ledger's copy is pruned or
 * damaged. */
Replay *site_read_replay(const Site *site, const MatchRecord *record, GError **error);

/* A thread pool that makes the matches' files on every CPU core, because drawing pictures is the
 * slowest part of building a site. Only the calling thread uses the ledger and the site's
 * folder. */
typedef struct {
    const Site *site;
    GThreadPool *threads;
    GAsyncQueue *filled;
    int awaited;
} FileMakers;

FileMakers file_makers_start(const Site *site);

/* Queues the making of the files that the site lacks for a match. It may also write the finished
 * files of a match added earlier, so an error may be about that earlier match. */
bool file_makers_add(FileMakers *makers, const MatchRecord *record, GError **error);

/* Returns once the files of every added match are in the site's folder. */
bool file_makers_wait(FileMakers *makers, GError **error);

void file_makers_clear(FileMakers *makers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileMakers, file_makers_clear)
