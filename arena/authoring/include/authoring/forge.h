/* This folder holds the tools for writing a bot: starter files, prompts for language models, and
 * the check, practice, compare and forge commands. This header declares forge, which uses most of
 * the others. Forge asks a model to write a bot, and then to improve the bot over several rounds
 * from the reports of check and practice. */
#pragma once

#include "authoring/round.h"

enum { FORGE_SEEDS = 5 };

#define NEUTRAL_IDEA "Win as many matches as you can, against opponents of any style."

/* The state that is shared by a study's samples (see sample.h) while they are made in parallel. */
typedef struct {
    GMutex playing;      /* held by whichever sample is using the lanes or the sandbox */
    _Atomic bool halted; /* a sample has failed, so no other should ask for a new answer */
} Workshop;

typedef struct {
    const char *folder, *idea;
    const char *context; /* more text for the prompt; may be NULL */
    Model model;
    int rounds;
    bool keeps_last;       /* keep each new working bot, even if it is worse than the last */
    PracticePlan practice; /* the practice matches that each round's bot plays */
    Workshop *workshop;
    Lanes *lanes;
    Sandbox *sandbox;
    void (*round_ended)(int sample, const Round *round);
    /* Set only when making a sample of a study: the sample's number, and the path to which its
     * folder is moved once the sample is finished. */
    int sample;
    const char *destination;
} ForgePlan;

typedef struct {
    GPtrArray *rounds;
    const Round *best;   /* NULL if no round produced a working bot */
    const char *stopped; /* why the service or the command ended the run early; may be NULL */
} ForgeReport;

/* Runs the rounds, and replaces the folder's bot.py as soon as a round produces a better bot. Every
 * version is kept under forge/. An interrupted sample resumes after its last finished round. */
ForgeReport *forge_run(const ForgePlan *plan, GError **error);
void forge_report_free(ForgeReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ForgeReport, forge_report_free)

/* Returns the prompt of a first round. */
char *forge_first_prompt(const ForgePlan *plan);
