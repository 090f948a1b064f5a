/* Has a model write a bot, and improve it from the reports of check and practice. */
#pragma once

#include "authoring/round.h"

enum { FORGE_SEEDS = 5 };

typedef struct {
    const char *folder, *command, *idea;
    const char *model; /* for bot.yaml; or NULL */
    int rounds;
    double seconds;        /* for one answer */
    PracticePlan practice; /* for each round's bot */
    Lanes *lanes;
    Sandbox *sandbox;
    void (*round_ended)(const Round *round);
    /* For one of a study's samples: its number, and where its folder goes once it is whole. */
    int sample;
    const char *destination;
} ForgePlan;

typedef struct {
    GPtrArray *rounds;
    const Round *best; /* or NULL */
} ForgeReport;

/* The folder's bot.py is replaced only by a better one, as soon as there is one, and every version
 * stays under forge/. */
ForgeReport *forge_run(const ForgePlan *plan, GError **error);
void forge_report_free(ForgeReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ForgeReport, forge_report_free)

/* False if the command failed in every round. */
bool forge_had_an_answer(const ForgeReport *report);
