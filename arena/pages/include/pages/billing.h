/* What a fight's opening and its downloads say beyond its replay. */
#pragma once

#include "pages/visit.h"
#include "replay/export.h"

typedef struct {
    Billing billing;
    char *stamp; /* changes when anything in one of the match's files would */
    GPtrArray *texts;
} MatchBilling;

/* For a file, which outlasts today's ranks, and may be opened anywhere. */
MatchBilling billing_for_file(const Visit *visit, const MatchRecord *record);

/* For a page that is one folder below the root. */
MatchBilling billing_for_page(const Visit *visit, const MatchRecord *record);

void match_billing_clear(MatchBilling *billed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MatchBilling, match_billing_clear)
