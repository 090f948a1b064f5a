/* A match's captions: the details that its opening screen and its downloads show but that are not
 * in the replay, such as ranks, prompts and links. */
#pragma once

#include "pages/visit.h"
#include "replay/export.h"

typedef struct {
    Captions captions;
    char *stamp; /* changes whenever the content of one of the match's files would change */
    GPtrArray *texts;
} MatchCaptions;

/* Returns captions for a file. They have no ranks, which would go out of date, and their links are
 * absolute, because the file may be opened anywhere. */
MatchCaptions captions_for_file(const Visit *visit, const MatchRecord *record);

/* Returns captions for a web page. Their links are relative, and assume that the page is one folder
 * below the site's root. */
MatchCaptions captions_for_page(const Visit *visit, const MatchRecord *record);

void match_captions_clear(MatchCaptions *captioned);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MatchCaptions, match_captions_clear)
