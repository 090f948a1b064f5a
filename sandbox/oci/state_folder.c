#include "oci/state_folder.h"

#include "outer/private_folder.h"

#include <sys/file.h>
#include <unistd.h>

/* Returns the path of the symbolic link to the runtime that made this folder's containers. The
 * link's name records whether the runtime is gVisor. */
static char *runtime_link(const char *folder, bool gvisor) {
    return g_build_filename(folder, gvisor ? "gvisor" : "runtime", NULL);
}

void state_folder_clear(const Runtime *runtime) {
    g_autoptr(GPtrArray) names = folder_list(runtime->folder, NULL);
    for (guint i = 0; names && runtime->program && i < names->len; i++)
        if (g_str_has_prefix(names->pdata[i], CONTAINER_PREFIX))
            runtime_delete(runtime, names->pdata[i]);
    folder_remove(runtime->folder);
}

static void clear_if_abandoned(const char *parent, const char *name) {
    g_autofree char *folder = g_build_filename(parent, name, NULL);
    g_auto(Descriptor) lock = folder_lock(folder, LOCK_EX | LOCK_NB);
    if (lock < 0)
        return;
    g_autofree char *gvisor_link = runtime_link(folder, true);
    bool gvisor = g_file_test(gvisor_link, G_FILE_TEST_IS_SYMLINK);
    g_autofree char *link = runtime_link(folder, gvisor);
    g_autofree char *program = g_file_read_link(link, NULL);
    state_folder_clear(&(Runtime){.program = program, .gvisor = gvisor, .folder = folder});
}

char *state_folder_open(const char *temporary, const Runtime *runtime, GError **error) {
    g_auto(Descriptor) lock = -1;
    g_autofree char *parent = private_folder_lock(temporary, "containers", &lock, error);
    if (!parent)
        return NULL;
    g_autoptr(GPtrArray) names = folder_list(parent, NULL);
    for (guint i = 0; names && i < names->len; i++)
        clear_if_abandoned(parent, names->pdata[i]);

    g_autofree char *folder = g_build_filename(parent, "XXXXXX", NULL);
    bool made =
        g_mkdtemp(folder) && folder_lock(folder, LOCK_EX) >= 0; /* held until this process ends */
    g_autofree char *link = runtime_link(folder, runtime->gvisor);
    if (made && symlink(runtime->program, link) == 0)
        return g_steal_pointer(&folder);
    return fail_errno_null(error, FAILURE_HOST, "cannot create a folder in %s", parent);
}
