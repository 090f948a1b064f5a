/* The reports of check and practice in words, which forge hands to a model and a player pastes. */
#pragma once

#include "coach/check.h"
#include "coach/report.h"

/* One line for each finding, as a compiler would give them. */
void feedback_findings(FILE *out, const CheckFinding *findings);

void feedback_headline(FILE *out, const PracticeReport *report);

/* A sentence on what it cannot tell, for want of replays. NULL if it has them all. */
char *feedback_gaps(const PracticeReport *report);

/* A table of where the HP went, or nothing if no replay was read. */
void feedback_damage(FILE *out, const PracticeReport *report, bool markdown);
/* The heading, and then a line for each problem and reason; or nothing if there are none. */
void feedback_reasons(FILE *out, const PracticeReport *report, const char *heading,
                      const char *bullet);

/* The whole report, with the story of the worst match. */
char *feedback_markdown(const char *title, const Scorecard *card);
#define ASK_FOR_CODE "Answer with the whole of an improved `bot.py` in one Python code block.\n"

/* What a player takes back to the model, which ends with that request. The notice and the card may
 * be NULL. */
char *feedback_for_model(const CheckFinding *findings, const char *notice, const Scorecard *card);
