#include "microvm/cache.h"

#include "microvm/archive.h"
#include "microvm/guest.h"
#include "outer/private_folder.h"
#include "python_files.h"
#include "support/helper.h"
#include "wire/launch.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KERNEL_MOST_BYTES = 256 << 20 };

static void add_helper(GPtrArray *members, const char *name, const char *place) {
    g_autofree char *path = helper_path(name);
    archive_add(members, path, place);
}

static GPtrArray *list_members(const Kernel *kernel) {
    static const char *const python[] = {PYTHON_STDLIB, LIBRARIES_LOADED_AT_START,
                                         LIBRARIES_LOADED_ON_IMPORT};
    GPtrArray *members = archive_new();
    archive_add_folder(members, "/proc");
    archive_add_folder(members, "/tmp");
    add_helper(members, "botarena-guest", GUEST_INIT);
    add_helper(members, "botarena-worker", GUEST_WORKER);
    add_helper(members, WORKER_LIBRARY, "/" WORKER_LIBRARY);
    for (size_t i = 0; i < G_N_ELEMENTS(python); i++)
        archive_add(members, python[i], python[i]);
    for (guint i = 0; i < kernel->modules->len; i++) {
        g_autofree char *name = g_path_get_basename(kernel->modules->pdata[i]);
        g_autofree char *place = g_strdup_printf(GUEST_MODULES "/%02u-%s", i, name);
        archive_add(members, kernel->modules->pdata[i], place);
    }
    return members;
}

static char *name_for(const GPtrArray *members, const Kernel *kernel) {
    g_autoptr(GPtrArray) booted = archive_new();
    archive_add(booted, kernel->path, kernel->path);
    g_autofree char *of_files = archive_stamp(members);
    g_autofree char *of_kernel = archive_stamp(booted);
    return g_strdup_printf("%.24s%.8s", of_files, of_kernel);
}

/* Builds the folder under a temporary name, and renames it once it is complete and synced to
 * disk. */
static bool make_folder(const char *folder, const GPtrArray *members, const Kernel *kernel,
                        GError **error) {
    g_autofree char *partial = g_strconcat(folder, ".part", NULL);
    g_autofree char *kernel_path = g_build_filename(partial, CACHED_KERNEL, NULL);
    g_autofree char *files_path = g_build_filename(partial, CACHED_FILES, NULL);
    g_autoptr(GBytes) image = file_read(kernel->path, KERNEL_MOST_BYTES, error);
    if (!image || !folder_make(partial, error) ||
        !file_write(kernel_path, g_bytes_get_data(image, NULL), g_bytes_get_size(image), error))
        return false;
    g_autoptr(FILE) files = fopen(files_path, "we");
    if (!files)
        return fail_errno(error, FAILURE_HOST, "cannot write %s", files_path);
    return archive_write(members, files, error) &&
           ((path_sync(files_path) && path_sync(kernel_path) && rename(partial, folder) == 0) ||
            fail_errno(error, FAILURE_HOST, "cannot finish %s", folder));
}

static void remove_unused(const char *parent, const char *kept) {
    g_autoptr(GPtrArray) names = folder_list(parent, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *folder = g_build_filename(parent, names->pdata[i], NULL);
        g_auto(Descriptor) lock =
            g_str_equal(names->pdata[i], kept) ? -1 : folder_lock(folder, LOCK_EX | LOCK_NB);
        if (lock >= 0)
            folder_remove(folder);
    }
}

/* Returns true if the folder still has both the kernel and the archive. A program that cleans up
 * old temporary files may have deleted either. */
static bool is_whole(const char *folder) {
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);
    return names && names->len == 2;
}

char *cache_prepare(const char *temporary, const Kernel *kernel, Descriptor *use, GError **error) {
    g_autoptr(GPtrArray) members = list_members(kernel);
    g_autofree char *name = name_for(members, kernel);
    g_auto(Descriptor) lock = -1;
    g_autofree char *parent = private_folder_lock(temporary, "machines", &lock, error);
    if (!parent)
        return NULL;
    g_autofree char *folder = g_build_filename(parent, name, NULL);
    remove_unused(parent, name);
    if (!is_whole(folder)) {
        folder_remove(folder);
        if (!make_folder(folder, members, kernel, error))
            return NULL;
    }
    if ((*use = folder_lock(folder, LOCK_SH | LOCK_NB)) >= 0)
        return g_steal_pointer(&folder);
    return fail_errno_null(error, FAILURE_HOST, "cannot lock %s", folder);
}
