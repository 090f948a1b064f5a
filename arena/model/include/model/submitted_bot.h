/* A branch of a repository or a paste that is entered on the ladder, and its versions. */
#pragma once

#include "model/identity.h"

#include <stdbool.h>

typedef struct {
    Identity who;
    char *repository; /* one spelling for all forms of its URL */
    char *branch, *url, *owner;
    char *prompt;  /* or NULL */
    gint64 source; /* its current version's number in the ledger */
    char *commit;
    char *ca_file;         /* that it was fetched with; or NULL */
    char *competitor;      /* the id of the bot that stands for its code on the ladder; or NULL */
    char *refresh_problem; /* why its refresh fails, in words for the public; or NULL */
    gint64 refresh_failing_since;
    char *broken_commit; /* that a refresh found to be at fault; or NULL */
    gint64 broken_at;
    gint64 submitted_at, cost_us;
    int versions;
    bool retired;   /* by the operator */
    bool erased;    /* and so retired for good, with only its id and results left */
    bool to_erase;  /* as its author has asked */
    bool withdrawn; /* by its author, by a roster, or since its repository is gone */
    bool dropped;   /* by a roster, so that no refresh brings it back */
    bool from_web, on_default_branch;
} SubmittedBot;

void submitted_bot_free(SubmittedBot *bot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SubmittedBot, submitted_bot_free)

static inline bool submitted_bot_is_ranked(const SubmittedBot *bot) {
    return !bot->retired && !bot->withdrawn;
}

/* What a submission did to its bot. */
typedef enum { CODE_NEW, CODE_UPDATED, CODE_UNCHANGED, CODE_WITHDRAWN, CODE_CHANGES } CodeChange;

extern const char *const CODE_CHANGE_NAMES[CODE_CHANGES];

/* The id of an earlier bot with the same code, or NULL. */
const char *submitted_bot_twin(const SubmittedBot *bot);

typedef struct {
    char *source_hash;
    char *commit; /* the bot's present one, or for an earlier version the first with its code */
    gint64 added_at;
} Version;

void version_free(Version *version);
