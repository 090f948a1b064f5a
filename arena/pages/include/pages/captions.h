/* What a fight's opening and its downloads say beyond its replay. */
#pragma once

#include "pages/visit.h"
#include "replay/export.h"

typedef struct {
    Captions captions;
    char *stamp; /* changes when anything in one of the match's files would */
    GPtrArray *texts;
} MatchCaptions;

/* For a file, which outlasts today's ranks, and may be opened anywhere. */
MatchCaptions captions_for_file(const Visit *visit, const MatchRecord *record);

/* For a page that is one folder below the root. */
MatchCaptions captions_for_page(const Visit *visit, const MatchRecord *record);

void match_captions_clear(MatchCaptions *billed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MatchCaptions, match_captions_clear)
