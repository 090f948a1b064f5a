/* A launcher's folder among the temporary files. */
#pragma once

#include "support/files.h"

/* Makes TEMPORARY/botarena-PURPOSE-UID if need be, and gives its path and a lock on it. Anyone may
 * make a folder of that name first, so it fails unless only this user can reach it. */
char *private_folder_lock(const char *temporary, const char *purpose, Descriptor *lock,
                          GError **error);
