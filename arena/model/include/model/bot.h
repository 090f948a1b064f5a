/* The model/ folder defines the structs that the rest of arena/ passes around: bots, matches,
 * standings, seasons, events and jobs. It has only small helper functions for them, and does not
 * touch the database. This header describes a bot from any origin: its files and what its bot.yaml
 * says. */
#pragma once

#include "sandbox/program.h"
#include "support/error.h"

/* Who may see the lines of a bot's code that are quoted in its tracebacks. The ledger stores the
 * numeric values of this enum. */
typedef enum {
    CODE_PRIVATE, /* pasted, or from a private repository: no page and no export shows them */
    CODE_LOCAL,   /* from the user's own disk: exports show them, and no page does */
    CODE_PUBLIC,  /* from a public repository, or an example */
} Visibility;

typedef struct {
    char *name, *llm; /* Each is one printable line. `llm` is empty if the bot names no model. */
    char *prompt;     /* May be NULL. */
    char *source_hash;
    Program *program;
    Visibility visibility;
    char *origin;        /* the folder, file or URL, for messages */
    bool single_file;    /* Set when `origin` is a single file, which is run as bot.py. */
    bool withdrawn;      /* Set when bot.yaml asks for the bot to leave the ladder. */
    char *undeclared;    /* Why bot.yaml is missing or incomplete for a submission. May be NULL. */
    char *warning;       /* Set when bot.yaml parses, but probably not as its author meant. */
    char *warning_place; /* Where the warning applies, such as "bot.yaml:1". */
    char *id;            /* Set only for a submitted bot. */
    char *commit;        /* Set only for a bot that came from git. */
    GPtrArray *include;  /* The `include` patterns in bot.yaml. May be NULL. */
    GPtrArray *arenas;   /* The host names of the arenas that bot.yaml consents to. May be NULL. */
    /* Some of the paths in the bot's folder that are not part of the bot. May be NULL. */
    GPtrArray *left_out;
    bool from_answer;
    /* Set for a bot that was extracted from a model's answer. Each item is a sentence that says
     * which part of the answer was left out of the code, or joined to another part. */
    char **assumptions;
} Bot;

Bot *bot_new(void);
void bot_free(Bot *bot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bot, bot_free)

/* Returns an empty array that frees the bots that are added to it. */
GPtrArray *bot_list_new(void);

/* Turns a location inside the bot, such as "bot.py:3", into the path that its author knows, such as
 * "bots/mine/bot.py:3". */
char *bot_locate(const Bot *bot, const char *where);

/* Returns the warning about bot.yaml if there is one. Otherwise, returns a warning if the model's
 * answer left out some code. The text starts with the location. Returns NULL if there is nothing to
 * warn about. */
char *bot_warning(const Bot *bot);
