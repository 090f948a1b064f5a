/* The table of commands. */
#pragma once

#include "cli/invocation.h"

/* The last entry has a NULL name. */
extern const Command COMMANDS[];

/* If `command` is NULL, true only for the flags that every command takes. */
bool command_takes(const Command *command, OptionId option);
