/* Parses argv into an Invocation. */
#pragma once

#include "cli/invocation.h"

bool invocation_parse(Invocation *invocation, char **argv, GError **error);
