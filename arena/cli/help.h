/* Help, for people and for programs. */
#pragma once

#include "commands.h"

void print_help(FILE *stream, const Command *command);

/* Returns the help as JSON, for one command or, if `only` is NULL, for all. The man page and the
 * shell completion are generated from this JSON. */
json_t *help_json(const Command *only);
