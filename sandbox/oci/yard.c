#include "oci/yard.h"

#include "support/files.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A link to the runtime that made a yard's containers, named for how it is driven. */
static char *runtime_link(const char *yard, bool gvisor) {
    return g_build_filename(yard, gvisor ? "gvisor" : "runtime", NULL);
}

void yard_clear(const Runtime *runtime) {
    g_autoptr(GPtrArray) names = folder_list(runtime->folder, NULL);
    for (guint i = 0; names && runtime->program && i < names->len; i++)
        if (g_str_has_prefix(names->pdata[i], CONTAINER_PREFIX))
            runtime_delete(runtime, names->pdata[i]);
    folder_remove(runtime->folder);
}

static void clear_if_abandoned(const char *yards, const char *name) {
    g_autofree char *yard = g_build_filename(yards, name, NULL);
    g_auto(Descriptor) lock = folder_lock(yard, LOCK_EX | LOCK_NB);
    if (lock < 0)
        return;
    g_autofree char *gvisor_link = runtime_link(yard, true);
    bool gvisor = g_file_test(gvisor_link, G_FILE_TEST_IS_SYMLINK);
    g_autofree char *link = runtime_link(yard, gvisor);
    g_autofree char *program = g_file_read_link(link, NULL);
    yard_clear(&(Runtime){program, gvisor, yard});
}

/* Anyone may make a folder of this name first, and we run the programs that it names. */
static bool is_private(int folder) {
    struct stat status;
    return fstat(folder, &status) == 0 && status.st_uid == geteuid() && (status.st_mode & 077) == 0;
}

char *yard_open(const char *temporary, const Runtime *runtime, GError **error) {
    g_autofree char *yards = g_strdup_printf("%s/botarena-containers-%u", temporary, geteuid());
    mkdir(yards, 0700);
    g_auto(Descriptor) lock = folder_lock(yards, LOCK_EX);
    if (lock < 0 || !is_private(lock)) {
        failure_set(error, FAILURE_HOST,
                    "%s is not a private folder of this user: remove it, or set TMPDIR", yards);
        return NULL;
    }
    g_autoptr(GPtrArray) names = folder_list(yards, NULL);
    for (guint i = 0; names && i < names->len; i++)
        clear_if_abandoned(yards, names->pdata[i]);

    g_autofree char *yard = g_build_filename(yards, "XXXXXX", NULL);
    bool made =
        g_mkdtemp(yard) && folder_lock(yard, LOCK_EX) >= 0; /* held until this process ends */
    g_autofree char *link = runtime_link(yard, runtime->gvisor);
    if (made && symlink(runtime->program, link) == 0)
        return g_steal_pointer(&yard);
    failure_set_errno(error, FAILURE_HOST, "cannot create a folder in %s", yards);
    return NULL;
}
