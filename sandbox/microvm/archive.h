/* Packs the guest's files into the cpio archive that Linux unpacks as its initial root file
 * system. */
#pragma once

#include "support/error.h"

#include <stdio.h>

/* Returns an empty list of archive members. */
GPtrArray *archive_new(void);

/* Adds the host's file or whole folder `path` at `place` in the guest, along with the parent
 * folders of `place`. A path that does not exist is skipped. If `path` is a symbolic link, it is
 * followed, but links inside a folder stay links. */
void archive_add(GPtrArray *members, const char *path, const char *place);

void archive_add_folder(GPtrArray *members, const char *place);

/* Returns a hash, in hex, that changes whenever a member's place, size or modification time
 * changes. */
char *archive_stamp(const GPtrArray *members);

bool archive_write(const GPtrArray *members, FILE *file, GError **error);
