/* Writes the reports of `check` and `practice` as text. `forge` sends this text to a model, and a
 * player can paste it into a chat. */
#pragma once

#include "coach/check.h"
#include "coach/report.h"

/* Writes one line for each finding, in the style of a compiler's messages. */
void feedback_findings(FILE *out, const CheckFinding *findings);

void feedback_headline(FILE *out, const PracticeReport *report);

/* Returns a notice that the report's statistics are incomplete because replays are missing. Returns
 * NULL if every replay was read. */
char *feedback_gaps(const PracticeReport *report);

/* Writes a table of the damage dealt and taken. Writes nothing if no replay was read. */
void feedback_damage(FILE *out, const PracticeReport *report, bool markdown);
/* Writes the heading, then a line for each problem and reason. Writes nothing if there are none. */
void feedback_reasons(FILE *out, const PracticeReport *report, const char *heading,
                      const char *bullet);

/* Returns the whole report in Markdown, including a timeline of the worst match. */
char *feedback_markdown(const char *title, const Scorecard *card);
#define ASK_FOR_CODE "Answer with the whole of an improved `bot.py` in one Python code block.\n"

/* Returns the feedback for a player to paste into a chat with the model. The text ends with
 * ASK_FOR_CODE. `notice` and `card` may be NULL. */
char *feedback_for_model(const CheckFinding *findings, const char *notice, const Scorecard *card);
