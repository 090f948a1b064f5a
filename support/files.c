#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

void descriptor_close(Descriptor *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* Returns the next buffer size: double the last, but at most limit + 1 bytes. The extra byte
 * reveals a file that is over the limit. */
static gsize next_room(gsize room, gsize limit) {
    enum { FIRST_ROOM = 1 << 12 };
    return MIN(MAX(2 * room, FIRST_ROOM), limit + 1);
}

GBytes *file_read(const char *path, gsize limit, GError **error) {
    g_auto(Descriptor) file = g_str_equal(path, "-") ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                     : open(path, O_RDONLY | O_CLOEXEC);
    g_autofree char *content = NULL;
    gsize size = 0, room = 0;
    ssize_t count = file < 0 ? -1 : 1;
    for (; count > 0 && size <= limit; size += (gsize)MAX(count, 0)) {
        if (size == room)
            content = g_realloc(content, (room = next_room(room, limit)) + 1);
        count = TEMP_FAILURE_RETRY(read(file, content + size, room - size));
    }
    if (count < 0)
        return fail_errno_null(error, FAILURE_INPUT, "cannot read %s", path);
    if (size > limit) {
        g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        return fail_null(error, FAILURE_INPUT, "%s is larger than the limit of %s", path, most);
    }
    content[size] = '\0';
    return g_bytes_new_take(g_steal_pointer(&content), size);
}

bool file_read_line(FILE *file, GString *line, gsize limit) {
    g_string_truncate(line, 0);
    for (int byte = 0; byte != '\n' && line->len < limit && (byte = getc_unlocked(file)) != EOF;)
        g_string_append_c(line, (char)byte);
    return line->len > 0;
}

static bool write_in_place(const char *path, const void *data, gsize size, GError **error) {
    FILE *file = fopen(path, "we");
    bool written = file && fwrite(data, 1, size, file) == size;
    return (file && fclose(file) == 0 && written) ||
           fail_errno(error, FAILURE_HOST, "cannot write %s", path);
}

bool file_write(const char *path, const void *data, gsize size, GError **error) {
    if (g_str_equal(path, "-"))
        return (fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0) ||
               fail_errno(error, FAILURE_HOST, "cannot write to standard output");
    /* A link, a pipe or a device such as /dev/null is written in place, because renaming a new file
     * over it would destroy it. */
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_in_place(path, data, size, error);
    return g_file_set_contents(path, data, (gssize)size, NULL) ||
           fail_errno(error, FAILURE_HOST, "cannot write %s", path);
}

bool file_write_private(const char *path, const void *data, gsize size, GError **error) {
    return g_file_set_contents_full(
               path, data, (gssize)size,
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL) ||
           fail_errno(error, FAILURE_HOST, "cannot write %s", path);
}

bool path_make_private(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 &&
           (!(status.st_mode & 077) || chmod(path, status.st_mode & 07700) == 0);
}

bool path_sync(const char *path) {
    g_auto(Descriptor) file = open(path, O_RDONLY | O_CLOEXEC);
    return file >= 0 && fsync(file) == 0;
}

bool folder_make(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           fail_errno(error, FAILURE_HOST, "cannot create the folder %s", path);
}

bool folder_make_private(const char *path, GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    if (folder_make(parent, NULL))
        mkdir(absolute, 0700);
    return folder_make(path, error);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *folder_list(const char *path, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return fail_errno_null(error, FAILURE_INPUT, "cannot read the folder %s", path);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

int folder_lock(const char *path, int how) {
    Descriptor folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder >= 0 && flock(folder, how) != 0)
        descriptor_close(&folder);
    return folder;
}
