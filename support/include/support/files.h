/* Reads and writes whole files, with size limits and with error messages that name the file. */
#pragma once

#include "support/error.h"

#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* Reads a file or pipe of at most `limit` bytes. The data is NUL-terminated. "-" means stdin. */
GBytes *file_read(const char *path, gsize limit, GError **error);

/* Reads a line, including its newline, but at most `limit` bytes. Returns false at end of file. */
bool file_read_line(FILE *file, GString *line, gsize limit);

/* Replaces a regular file atomically, so that no reader sees a partial file. A link, pipe or device
 * is written in place. "-" means stdout. */
bool file_write(const char *path, const void *data, gsize size, GError **error);

/* Replaces a file atomically. A newly created file can be read only by this user. */
bool file_write_private(const char *path, const void *data, gsize size, GError **error);

/* Takes away all access from the group and from other users. */
bool path_make_private(const char *path);

/* Waits until a file, or a folder's entries, have been written to the disk. */
bool path_sync(const char *path);

/* Creates a folder and its parents. */
bool folder_make(const char *path, GError **error);

/* Like folder_make. If the folder is new, only this user may enter it. */
bool folder_make_private(const char *path, GError **error);

/* Returns the names of a folder's entries, sorted. */
GPtrArray *folder_list(const char *path, GError **error);

/* Removes a folder and its contents, ignoring errors. It does not follow symbolic links or cross
 * mount points. */
void folder_remove(const char *path);

/* Returns a descriptor that holds an flock() on the folder, or -1 on failure. */
int folder_lock(const char *path, int how);

/* A descriptor that is closed when it goes out of scope: `g_auto(Descriptor) file = open(...)`. */
typedef int Descriptor;
void descriptor_close(Descriptor *descriptor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Descriptor, descriptor_close)
