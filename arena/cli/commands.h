/* The table of commands. */
#pragma once

#include "cli/invocation.h"

/* Ends with a NULL name. */
extern const Command COMMANDS[];

/* The command may be NULL, for the flags that go with none. */
bool command_takes(const Command *command, OptionId option);
