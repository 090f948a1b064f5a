/* What a practice shows, and what to do about it. */
#pragma once

#include "coach/practice.h"
#include "model/record.h"

typedef struct {
    const char *name; /* borrowed from the bot */
    Record record;
    double score; /* its share of the points, to a thousandth */
} PracticeResult;

/* Something that happened `count` times. */
typedef struct {
    const char *cause; /* NULL for a fault or warning */
    int count;
    char *message;
} Remark;

typedef struct {
    PracticeResult total; /* under the bot's own name */
    int hits;
    GArray *opponents; /* of PracticeResult, each under the opponent's name */
    GArray *reasons;   /* of Remark: why matches were not won */
    GArray *problems;  /* of Remark: its faults and warnings */
    int studied;       /* how many games' replays the hits, reasons and problems are from */
    int faults;        /* in all of its games */
} PracticeReport;

PracticeReport *practice_report(const Practice *practice);
void practice_report_free(PracticeReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PracticeReport, practice_report_free)
