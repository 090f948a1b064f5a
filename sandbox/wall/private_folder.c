#include "wall/private_folder.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

char *private_folder_lock(const char *temporary, const char *purpose, Descriptor *lock,
                          GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(temporary, NULL);
    g_autofree char *folder = g_strdup_printf("%s/botarena-%s-%u", absolute, purpose, geteuid());
    struct stat status;
    mkdir(folder, 0700);
    *lock = folder_lock(folder, LOCK_EX);
    if (*lock >= 0 && fstat(*lock, &status) == 0 && status.st_uid == geteuid() &&
        (status.st_mode & 077) == 0)
        return g_steal_pointer(&folder);
    failure_set(error, FAILURE_HOST,
                "%s is not a private folder of this user: remove it, or set TMPDIR", folder);
    return NULL;
}
