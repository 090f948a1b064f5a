/* Has a model write a bot, and improve it from the reports of check and practice. */
#pragma once

#include "coach/practice.h"

typedef struct {
    const char *folder, *command, *idea;
    const char *model; /* for bot.yaml; or NULL */
    int rounds;
    double seconds; /* for one answer */
    const Rules *rules;
    Lanes *lanes;
    Sandbox *sandbox;
    /* Told of each round as it ends: its `round`, `outcome`, `detail`, and `score` if it has one.
     */
    void (*tell)(const json_t *round);
} ForgePlan;

/* Gives the `rounds`, and the number of the `best`, or null. The folder's bot.py is replaced only
 * by a better one, as soon as there is one, and every version stays under forge/. */
json_t *forge_run(const ForgePlan *plan, GError **error);
