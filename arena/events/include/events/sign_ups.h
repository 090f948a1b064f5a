/* Reads the sign-ups in a roster file, before anything is fetched. The file is either a list with
 * one BOT per line, or a sign-up form saved from a spreadsheet. A BOT is a bot's path, URL or name,
 * as on the command line. */
#pragma once

#include "support/error.h"

typedef struct {
    char *entrant; /* may be NULL, in which case the entrant is named after the bot */
    char *bot;     /* a BOT, or NULL if `problem` is set */
    char *problem;
} SignUp;

/* Returns an empty array of SignUp that frees its elements. */
GPtrArray *sign_ups_new(void);
SignUp *sign_ups_add(GPtrArray *sign_ups, const char *entrant, const char *bot);

typedef struct {
    const char *path; /* "-" is stdin */
    /* Each is a heading, a column number, or NULL to detect the column. */
    const char *url_column, *entrant_column;
    /* `notices` receives a message that names the columns used. `problems` receives a message for
     * each entrant who has several rows. */
    GPtrArray *notices, *problems;
} SignUpFile;

/* Appends the file's sign-ups to `sign_ups`. From a form, it keeps only the entrant and the bot,
 * and never an email address. A file with no rows is an error, because a failed download may leave
 * such a file. A file that holds only comments is accepted. */
bool sign_ups_read(GPtrArray *sign_ups, const SignUpFile *file, GError **error);
