/* The command line, as a program's whole work. */
#pragma once

#include "cli/invocation.h"

/* Gives the exit status. `serve` is the program's own, because the cli does not know the web. */
int cli_main(char **argv, RunCommand serve);
