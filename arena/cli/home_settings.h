/* Lets the home's arena.yaml stand in for flags. */
#pragma once

#include "cli/invocation.h"

/* Reads it, and gives the command each flag that it takes and was not given. */
bool take_settings(Invocation *invocation, GError **error);
