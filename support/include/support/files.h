/* Whole files in and out, with limits and with errors that name the file. */
#pragma once

#include "support/error.h"

#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* Reads a file or pipe of at most `limit` bytes. A NUL follows the bytes. "-" is stdin. */
GBytes *file_read(const char *path, gsize limit, GError **error);

/* Reads a line with its end, or the first `limit` bytes of one. False if nothing was left. */
bool file_read_line(FILE *file, GString *line, gsize limit);

/* Replaces a file at once, so that no reader sees part of it. "-" is stdout. */
bool file_write(const char *path, const void *data, gsize size, GError **error);

/* The same, for a file that only this user may read. */
bool file_write_private(const char *path, const void *data, gsize size, GError **error);

/* Takes away all access from the group and from other users. */
bool path_make_private(const char *path);

/* Waits until a file, or a folder's entries, are on the disk. */
bool path_sync(const char *path);

/* Creates a folder and its parents. */
bool folder_make(const char *path, GError **error);

/* The same. If the folder is new, only this user may enter it. */
bool folder_make_private(const char *path, GError **error);

/* The sorted names in a folder. */
GPtrArray *folder_list(const char *path, GError **error);

/* Removes a folder and all in it, as far as it can, following no link and crossing no mount. */
void folder_remove(const char *path);

/* Gives a descriptor that holds an flock() on a folder, or -1. */
int folder_lock(const char *path, int how);

/* A descriptor that is closed when it goes out of scope: `g_auto(Descriptor) file = open(...)`. */
typedef int Descriptor;
void descriptor_close(Descriptor *descriptor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Descriptor, descriptor_close)
