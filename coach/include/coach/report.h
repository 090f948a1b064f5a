/* What a practice shows, and what to do about it. */
#pragma once

#include "coach/record.h"
#include "coach/scorecard.h"

typedef struct {
    char *name;
    Record record;
    double score; /* its share of the points, to a thousandth */
} PracticeResult;

/* Something that happened `count` times. */
typedef struct {
    const char *cause; /* NULL for a fault or warning */
    int count;
    char *message;
} Observation;

typedef struct {
    PracticeResult total; /* under the bot's own name */
    int hits;
    /* Lists. */
    PracticeResult *opponents; /* each under the opponent's name */
    Observation *reasons;      /* why matches were not won */
    Observation *problems;     /* its faults and warnings */
    int studied;       /* how many matches' replays the hits, reasons and problems are from */
    const char *rules; /* their name, or "custom" */
    bool has_hill;
    Tally tally;
    int faults; /* in all of its matches */
} PracticeReport;

/* Their name, or "custom". */
const char *rules_title(const Rules *rules);
PracticeReport *practice_report(const Scorecard *card);
void practice_report_free(PracticeReport *report);
