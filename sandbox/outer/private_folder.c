#include "outer/private_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

char *private_folder_lock(const char *temporary, const char *purpose, Descriptor *lock,
                          GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(temporary, NULL);
    g_autofree char *folder = g_strdup_printf("%s/botarena-%s-%u", absolute, purpose, geteuid());
    struct stat status;
    mkdir(folder, 0700);
    *lock = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    /* Take the lock only after the checks, because another user who can open the folder could hold
     * the lock for ever. */
    if (*lock >= 0 && fstat(*lock, &status) == 0 && status.st_uid == geteuid() &&
        (status.st_mode & 077) == 0 && flock(*lock, LOCK_EX) == 0)
        return g_steal_pointer(&folder);
    return fail_null(error, FAILURE_HOST,
                     "%s is not a private folder of this user: remove it, or set TMPDIR", folder);
}
