/* What a roster asks for, before anything is fetched: a list with one BOT a line, or a sign-up
 * form as a spreadsheet saves it. */
#pragma once

#include "support/error.h"

typedef struct {
    char *entrant; /* or NULL, to be named after the bot */
    char *bot;     /* a BOT; or NULL, with a problem */
    char *problem;
} SignUp;

/* An array of SignUp that frees them. */
GPtrArray *sign_ups_new(void);
SignUp *sign_ups_add(GPtrArray *sign_ups, const char *entrant, const char *bot);

typedef struct {
    const char *path;                        /* "-" is stdin */
    const char *url_column, *entrant_column; /* a heading or a number; or NULL to find it */
    GPtrArray *notices, *problems;           /* get what was understood, and which rows give way */
} SignUpFile;

/* Of a form it keeps only the entrant and the bot, and no email address. A file with no row is an
 * error, as a failed download may leave one, unless it holds only comments. */
bool sign_ups_read(GPtrArray *sign_ups, const SignUpFile *file, GError **error);
