/* Asks a model through the user's --llm command. */
#pragma once

#include <glib.h>

typedef struct {
    const char *line;   /* the command line, which /bin/sh runs */
    const char *prompt; /* It is passed only on stdin, and never on the command line. */
    double seconds;
} ModelCommand;

/* Returns the answer, as valid UTF-8. */
char *command_ask(const ModelCommand *command, GError **error);
