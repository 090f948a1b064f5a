/* A summary of a bot's practice matches, with advice on how to improve. */
#pragma once

#include "coach/record.h"
#include "coach/scorecard.h"

typedef struct {
    char *name;
    Record record;
    double score; /* the bot's share of the points, rounded to 0.001 */
    Tally tally;  /* set in a result against one opponent, but not in the total */
} PracticeResult;

/* Something that happened `count` times. */
typedef struct {
    const char *cause; /* NULL for a fault or warning */
    int count;
    char *message;
} Observation;

typedef struct {
    PracticeResult total; /* the result over all opponents; its `name` is the bot's name */
    char *verdict;        /* from scale_verdict; NULL unless the opponents were a scale */
    int hits;
    /* The next three members are lists. */
    PracticeResult *opponents; /* the bot's result against each opponent, named after it */
    Observation *reasons;      /* why matches were not won */
    Observation *problems;     /* the bot's faults and warnings */
    int studied;               /* the number of replays that hits, reasons and problems come from */
    const char *rules;         /* the name of the rules, or "custom" */
    bool has_hill;
    Tally tally;
    int faults; /* counted over all matches, including those without a replay */
    int forfeit_wins;
} PracticeReport;

/* Returns the name of the rules, or "custom" if they have none. */
const char *rules_title(const Rules *rules);
PracticeReport *practice_report(const Scorecard *card);
void practice_report_free(PracticeReport *report);
