/* The guest's files, as the cpio archive that Linux unpacks into its first root. */
#pragma once

#include "support/error.h"

#include <stdio.h>

/* An empty list of members. */
GPtrArray *archive_new(void);

/* Adds a file, or a folder with all in it, and the folders above. A path that does not exist is
 * passed over. One that is a link stands for what it leads to, and links within a folder stay
 * links. */
void archive_add(GPtrArray *members, const char *path, const char *place);

void archive_add_folder(GPtrArray *members, const char *place);

/* In hexadecimal. It changes whenever a member's place, size or time does. */
char *archive_stamp(const GPtrArray *members);

bool archive_write(const GPtrArray *members, FILE *file, GError **error);
