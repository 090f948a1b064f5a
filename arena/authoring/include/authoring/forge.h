/* This folder holds the tools for writing a bot: starter files, prompts for language models, and
 * the check, practice, compare and forge commands. This header declares forge, which uses most of
 * the others. Forge asks a model to write a bot, and then to improve the bot over several rounds
 * from the reports of check and practice. */
#pragma once

#include "authoring/round.h"

enum { FORGE_SEEDS = 5 };

typedef struct {
    const char *folder, *command, *idea;
    const char *model; /* the model's name, for bot.yaml; may be NULL */
    int rounds;
    double seconds;        /* the time limit for one answer */
    PracticePlan practice; /* the practice that each round's bot plays */
    Lanes *lanes;
    Sandbox *sandbox;
    void (*round_ended)(const Round *round);
    /* Set only when making a sample of a study: the sample's number, and the path to which its
     * folder is moved once the sample is finished. */
    int sample;
    const char *destination;
} ForgePlan;

typedef struct {
    GPtrArray *rounds;
    const Round *best; /* NULL if no round produced a working bot */
} ForgeReport;

/* Replaces the folder's bot.py as soon as a round produces a better bot, and never with a worse
 * bot. Every version is kept under forge/. */
ForgeReport *forge_run(const ForgePlan *plan, GError **error);
void forge_report_free(ForgeReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ForgeReport, forge_report_free)

/* Returns false if the model's command failed in every round. */
bool forge_had_an_answer(const ForgeReport *report);
