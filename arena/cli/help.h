/* Help, for people and for programs. */
#pragma once

#include "commands.h"

void print_help(FILE *stream, const Command *command);

/* The same facts as JSON, for all commands or one. The man page and completion are made from it. */
json_t *help_json(const Command *only);
