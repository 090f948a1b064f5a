/* The reports of check and practice in words, which forge hands to a model and a player pastes. */
#pragma once

#include "coach/check.h"
#include "coach/report.h"

/* One line for each finding, as a compiler would give them. */
void feedback_findings(GString *out, const GArray *findings);

void feedback_headline(GString *out, const PracticeReport *report);

/* A sentence on what it cannot tell, for want of replays. NULL if it has them all. */
char *feedback_gaps(const PracticeReport *report);

/* The heading, and then a line for each problem and reason; or nothing if there are none. */
void feedback_reasons(GString *out, const PracticeReport *report, const char *heading,
                      const char *bullet);

/* The whole report, with the story of the worst match. */
void feedback_markdown(GString *out, const PracticeReport *report, const Practice *practice);
