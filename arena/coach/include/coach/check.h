/* Finds a bot's mistakes by playing it. */
#pragma once

#include "coach/practice.h"
#include "model/bot.h"
#include "sandbox/workers.h"

typedef struct {
    bool is_error; /* or else a warning */
    const char *cause;
    char *where, *message;
    int count;
} CheckFinding;

/* An array of CheckFinding that clears them. */
GArray *findings_new(void);

typedef struct {
    const Bot *bot;
    bool ok; /* it has no errors */
    bool loads;
    bool cut_short; /* it was too slow to play one match to its end */
    gint64 calls, slowest_call_us;
    GArray *findings; /* of CheckFinding, the errors first */
} CheckReport;

/* Fails only if the host does. */
CheckReport *check_bot(Sandbox *sandbox, const Bot *bot, const Rules *rules, bool portable,
                       GError **error);

/* Adds the errors that only the bot's real games met. */
void check_add_practice(CheckReport *report, const Practice *practice);

void check_report_free(CheckReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckReport, check_report_free)
