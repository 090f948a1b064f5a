/* A launcher's private folder inside the temporary folder. */
#pragma once

#include "support/files.h"

/* Creates TEMPORARY/botarena-PURPOSE-UID if needed, locks it, and returns its path. Another user
 * could have created a folder of that name first, so this fails unless only the current user can
 * access the folder. */
char *private_folder_lock(const char *temporary, const char *purpose, Descriptor *lock,
                          GError **error);
