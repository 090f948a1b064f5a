#include "microvm/archive.h"

#include "support/files.h"

#include <string.h>
#include <sys/stat.h>

enum { MEMBER_MOST_BYTES = 256 << 20 };

typedef struct {
    /* `path` is on the host, and `place` is in the guest. `path` is NULL for a folder that is not
     * copied from the host. */
    char *path, *place;
    struct stat status;
} Member;

static void free_member(void *data) {
    Member *member = data;
    g_free(member->path);
    g_free(member->place);
    g_free(member);
}

GPtrArray *archive_new(void) {
    return g_ptr_array_new_with_free_func(free_member);
}

static void add_member(GPtrArray *members, const char *path, const char *place,
                       const struct stat *status) {
    g_ptr_array_add(
        members,
        g_memdup2(&(Member){.path = g_strdup(path), .place = g_strdup(place), .status = *status},
                  sizeof(Member)));
}

/* Duplicates are not checked for, because Linux accepts an archive that lists a folder twice. */
void archive_add_folder(GPtrArray *members, const char *place) {
    add_member(members, NULL, place, &(struct stat){.st_mode = S_IFDIR | 0755});
}

/* Adds a folder's world-readable entries, except for .a files. The guest cannot load Python's
 * static library, which is half the size of the whole Python folder. */
static void add_contents(GPtrArray *members, const Member *folder) {
    g_autoptr(GPtrArray) names = folder_list(folder->path, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder->path, names->pdata[i], NULL);
        g_autofree char *place = g_build_filename(folder->place, names->pdata[i], NULL);
        struct stat status;
        if (!g_str_has_suffix(path, ".a") && lstat(path, &status) == 0 &&
            (status.st_mode & S_IROTH))
            add_member(members, path, place, &status);
    }
}

void archive_add(GPtrArray *members, const char *path, const char *place) {
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    for (const char *slash = strchr(place + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *above = g_strndup(place, (gsize)(slash - place));
        archive_add_folder(members, above);
    }
    guint next = members->len;
    for (add_member(members, path, place, &status); next < members->len; next++)
        if (S_ISDIR(((Member *)members->pdata[next])->status.st_mode))
            add_contents(members, members->pdata[next]);
}

char *archive_stamp(const GPtrArray *members) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];
        g_string_append_printf(all, "%s %ld %ld.%ld\n", member->place, (long)member->status.st_size,
                               (long)member->status.st_mtim.tv_sec, member->status.st_mtim.tv_nsec);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
}

static void pad(FILE *file) {
    fwrite("\0\0\0", 1, (size_t)(-ftell(file) & 3), file);
}

/* Writes one member in cpio's "newc" format. Modification times are kept, because Python uses them
 * to check that its cached bytecode is current. */
static void write_member(FILE *file, const char *place, const struct stat *status,
                         GBytes *content) {
    gsize size = content ? g_bytes_get_size(content) : 0;
    unsigned mode = (status->st_mode & S_IFMT) | 0755;
    const unsigned fields[] = {0,
                               mode,
                               0,
                               0,
                               1,
                               (unsigned)status->st_mtime,
                               (unsigned)size,
                               0,
                               0,
                               0,
                               0,
                               (unsigned)strlen(place) + 1,
                               0};
    fputs("070701", file);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        fprintf(file, "%08X", fields[i]);
    fwrite(place, 1, strlen(place) + 1, file);
    pad(file);
    fwrite(size ? g_bytes_get_data(content, NULL) : "", 1, size, file);
    pad(file);
}

static GBytes *content_of(const Member *member, GError **error) {
    if (S_ISREG(member->status.st_mode))
        return file_read(member->path, MEMBER_MOST_BYTES, error);
    char *target =
        S_ISLNK(member->status.st_mode) ? g_file_read_link(member->path, error) : g_strdup("");
    return target ? g_bytes_new_take(target, strlen(target)) : NULL;
}

bool archive_write(const GPtrArray *members, FILE *file, GError **error) {
    for (guint i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];
        g_autoptr(GBytes) content = content_of(member, error);
        if (!content)
            return false;
        write_member(file, member->place, &member->status, content);
    }
    write_member(file, "TRAILER!!!", &(struct stat){0}, NULL);
    return (fflush(file) == 0 && !ferror(file)) ||
           fail_errno(error, FAILURE_HOST, "cannot write the guest's files");
}
