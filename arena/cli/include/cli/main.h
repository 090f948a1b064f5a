/* This folder is botarena's command line. It parses argv into an Invocation and runs one command
 * from the table in commands.c. Each command reads its arguments, calls other modules to do the
 * work, and prints the result as text or JSON. */
#pragma once

#include "cli/invocation.h"

/* Returns the exit status. The caller supplies the `serve` command, because this module does not
 * depend on the web server. */
int cli_main(char **argv, RunCommand serve);
