#include "microvm/kernel.h"

#include "support/files.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

#define PREFIX "vmlinuz-"

enum { LIST_MOST_BYTES = 16 << 20 };

/* Prefers a cloud kernel, which boots fastest, and then the newer version, which has more fixes. */
static bool is_better(const char *name, const char *best) {
    int lead = (strstr(name, "cloud") != NULL) - (strstr(best, "cloud") != NULL);
    return lead ? lead > 0 : strverscmp(name, best) > 0;
}

static char *best_in_boot(void) {
    g_autoptr(GPtrArray) names = folder_list("/boot", NULL);
    char *best = NULL;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename("/boot", names->pdata[i], NULL);
        if (!g_str_has_prefix(names->pdata[i], PREFIX) || access(path, R_OK) != 0 ||
            (best && !is_better(path, best)))
            continue;
        g_free(best);
        best = g_steal_pointer(&path);
    }
    return best;
}

/* Adds a driver's module and its dependencies to the kernel's list, in loading order. A line of
 * modules.dep has a module, a colon and the dependencies, and is loaded from last to first. A
 * driver with no line is skipped: either it is built in, or the guest reports the failure later. */
static void add_driver(Kernel *kernel, const char *folder, const char *list, const char *driver) {
    g_autofree char *pattern = g_strdup_printf("^\\S*/%s\\.ko[.a-z]*:.*", driver);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    g_autofree char *line =
        g_regex_match(regex, list, 0, &found) ? g_match_info_fetch(found, 0) : g_strdup("");
    g_auto(GStrv) modules = g_strsplit_set(line, ": ", -1);
    for (guint i = g_strv_length(modules); i-- > 0;) {
        g_autofree char *path = g_build_filename(folder, modules[i], NULL);
        if (*modules[i] &&
            !g_ptr_array_find_with_equal_func(kernel->modules, path, g_str_equal, NULL))
            g_ptr_array_add(kernel->modules, g_steal_pointer(&path));
    }
}

bool kernel_find(Kernel *kernel, const char *named, GError **error) {
    *kernel = (Kernel){.path = *named ? g_canonicalize_filename(named, NULL) : best_in_boot(),
                       .modules = texts_new()};
    if (!kernel->path)
        return fail(error, FAILURE_HOST, "/boot has no kernel that this user can read");
    g_autofree char *boot = g_path_get_dirname(kernel->path);
    g_autofree char *name = g_path_get_basename(kernel->path);
    if (!g_str_has_prefix(name, PREFIX))
        return fail(error, FAILURE_HOST, "BOTARENA_KERNEL must name a file " PREFIX "VERSION");
    if (access(kernel->path, R_OK) != 0)
        return fail_errno(error, FAILURE_HOST, "cannot read the kernel %s", kernel->path);
    g_autofree char *relative = g_build_filename("../lib/modules", name + strlen(PREFIX), NULL);
    g_autofree char *folder = g_canonicalize_filename(relative, boot);
    g_autofree char *list_path = g_build_filename(folder, "modules.dep", NULL);
    g_autoptr(GBytes) list = file_read(list_path, LIST_MOST_BYTES, error);
    if (!list)
        return false;
    add_driver(kernel, folder, g_bytes_get_data(list, NULL), "virtio_mmio");
    add_driver(kernel, folder, g_bytes_get_data(list, NULL), "virtio_console");
    return true;
}

void kernel_clear(Kernel *kernel) {
    g_free(kernel->path);
    g_clear_pointer(&kernel->modules, g_ptr_array_unref);
}
