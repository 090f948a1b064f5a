/* The files of a static site's matches: their replays, frames and pictures. */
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

/* Makes files on every core, since drawing pictures takes most of a site's time. Only the calling
 * thread uses the ledger and the site's folder. */
typedef struct {
    const Site *site;
    GThreadPool *threads;
    GAsyncQueue *filled;
    int awaited;
} FileMakers;

FileMakers file_makers_start(const Site *site);

/* Starts to make the files that a match lacks. An error may concern an earlier match. */
bool file_makers_add(FileMakers *makers, const MatchRecord *record, GError **error);

/* Returns once the files of every added match are in the site's folder. */
bool file_makers_wait(FileMakers *makers, GError **error);

void file_makers_clear(FileMakers *makers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileMakers, file_makers_clear)
