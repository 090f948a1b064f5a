/* The folder in which one launcher keeps its containers. The launcher holds a lock on the folder
 * while it lives, so an unlocked folder was left by a launcher that was killed. */
#pragma once

#include "oci/runtime.h"

#define CONTAINER_PREFIX "botarena-"

/* Clears this user's abandoned state folders under `temporary`, then makes and locks a new one. */
char *state_folder_open(const char *temporary, const Runtime *runtime, GError **error);

/* Deletes every container in the runtime's folder, and the folder. */
void state_folder_clear(const Runtime *runtime);
