/* Takes default values for flags from the home's arena.yaml. */
#pragma once

#include "cli/invocation.h"

/* Reads arena.yaml, and fills in each flag that the command accepts and the user did not give. */
bool take_settings(Invocation *invocation, GError **error);
