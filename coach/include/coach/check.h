/* A bot's mistakes, as its bouts and its matches show them. */
#pragma once

#include "coach/answer.h"
#include "coach/checker.h"
#include "coach/lines.h"
#include "coach/scorecard.h"

enum { MOST_FINDINGS = 40 };

typedef struct {
    bool is_error; /* or else a warning */
    const char *cause;
    char *where, *message;
    int count;
} CheckFinding;

/* Adds to a list a finding with copies of its place and message. An empty place is "bot.py". */
void findings_add(CheckFinding **findings, CheckFinding finding);
void findings_add_problem(CheckFinding **findings, const AnswerProblem *problem);
void findings_free(CheckFinding *findings);
/* A JSON array, as `check --json`, the API and the try page show it. */
char *findings_to_json(const CheckFinding *findings);

typedef struct {
    bool ok; /* it has no errors */
    bool loads;
    bool cut_short; /* it was too slow to play one match to its end */
    int64_t calls, slowest_call_us;
    int64_t mean_call_us;
    const char *rules;      /* their title */
    CheckFinding *findings; /* a list, with the errors first */
} CheckReport;

/* The assumptions are those of reading its answer. */
CheckReport *check_report(const Checker *checker, const SourceText *files,
                          char *const *assumptions);
/* Adds the errors that only the bot's real matches met. */
void findings_add_matches(CheckFinding **findings, const Scorecard *card);
void check_report_free(CheckReport *report);
