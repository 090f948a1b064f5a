/* A bot, wherever it came from: its files and what its bot.yaml says. */
#pragma once

#include "sandbox/program.h"
#include "support/error.h"

/* Who may see the lines of a bot's code that its tracebacks quote. The ledger stores these numbers.
 */
typedef enum {
    CODE_PRIVATE, /* pasted, or from a private repository: no page and no export shows them */
    CODE_LOCAL,   /* from the user's own disk: exports show them, and no page does */
    CODE_PUBLIC,  /* from a public repository, or an example */
} Visibility;

typedef struct {
    char *name, *llm; /* one printable line each; llm is empty if the bot does not say */
    char *prompt;     /* or NULL */
    char *source_hash;
    Program *program;
    Visibility visibility;
    char *origin;        /* the folder, file or URL, for messages */
    bool single_file;    /* the origin is the file that plays as bot.py */
    bool withdrawn;      /* its bot.yaml takes it off the ladder */
    char *undeclared;    /* why its bot.yaml would not do for a submission, or NULL */
    char *warning;       /* of what its bot.yaml says otherwise than it seems to, or NULL */
    char *warning_place; /* such as "bot.yaml:1" */
    char *id;            /* if it is a submitted bot */
    char *commit;        /* if it came from git */
    GPtrArray *include;  /* the patterns in its bot.yaml, or NULL */
    GPtrArray *arenas;   /* the hosts that its bot.yaml lets enter it, or NULL */
    GPtrArray *left_out; /* some paths in its folder that are no part of it, or NULL */
    bool from_answer;
    char **assumptions; /* a list of what was left out of that answer, or joined */
} Bot;

Bot *bot_new(void);
void bot_free(Bot *bot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bot, bot_free)

/* An array that frees its bots. */
GPtrArray *bot_list_new(void);

/* A place such as "bot.py:3" as its author knows it, such as "bots/mine/bot.py:3". */
char *bot_locate(const Bot *bot, const char *where);

/* The warning about its bot.yaml, or else about code that its answer left out, with the place. NULL
 * if there is neither. */
char *bot_warning(const Bot *bot);
