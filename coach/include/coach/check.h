/* The coach tells a bot's author what is wrong with the bot and how to improve it. It extracts code
 * from a model's answer, checks the bot in short matches, scores practice matches and writes the
 * reports. This header declares findings: the errors and warnings about a bot, from the check's
 * short matches and from real matches. */
#pragma once

#include "coach/answer.h"
#include "coach/checker.h"
#include "coach/lines.h"
#include "coach/scorecard.h"

enum { MOST_FINDINGS = 40 };

typedef struct {
    bool is_error; /* false for a warning */
    const char *cause;
    char *where, *message;
    int count;
} CheckFinding;

/* Appends a finding to a list, copying `where` and `message`. An empty `where` becomes "bot.py". */
void findings_add(CheckFinding **findings, CheckFinding finding);
void findings_add_problem(CheckFinding **findings, const AnswerProblem *problem);
void findings_free(CheckFinding *findings);
/* Returns the findings as the JSON array that `check --json`, the API and the try page use. */
char *findings_to_json(const CheckFinding *findings);

typedef struct {
    bool ok; /* no finding is an error */
    bool loads;
    bool cut_short; /* the bot was too slow to finish any check match */
    int64_t calls, slowest_call_us;
    int64_t mean_call_us;
    const char *rules;      /* the name of the rules, or "custom" */
    CheckFinding *findings; /* a list, with the errors first */
} CheckReport;

/* Builds the report of a finished check. `assumptions` comes from the Answer that held the bot's
 * code, and each assumption becomes a warning. */
CheckReport *check_report(const Checker *checker, const SourceText *files,
                          char *const *assumptions);
/* Adds the errors from the bot's real matches that are not yet among the findings. */
void findings_add_matches(CheckFinding **findings, const Scorecard *card);
void check_report_free(CheckReport *report);
