#include "ledger/home.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* In bytes. A smaller file counts as empty, because SQLite treats even a one-byte file, such as
 * `echo >` leaves, as a new database. */
enum { SMALLEST_DATABASE = 2 };

char *home_choose(const char *given) {
    const char *home = given ? given : g_getenv("BOTARENA_HOME");
    g_autofree char *standard =
        home && *home ? NULL : g_build_filename(g_get_user_data_dir(), "botarena", NULL);
    return g_canonicalize_filename(standard ? standard : home, NULL);
}

char *home_ledger_path(const char *home) {
    return g_build_filename(home, "ledger.db", NULL);
}

bool home_has_ledger(const char *home) {
    g_autofree char *path = home_ledger_path(home);
    struct stat status;
    /* A ledger that we have no permission to stat counts as present. Opening it will report the
     * error. */
    return stat(path, &status) == 0 ? status.st_size >= SMALLEST_DATABASE : errno == EACCES;
}

static bool folder_has_replay(const char *path, gint64 written_by) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        struct stat status;
        if (g_str_has_suffix(name, ".json.gz") && stat(file, &status) == 0 &&
            status.st_mtime <= written_by)
            return true;
    }
    return false;
}

bool home_has_replay(const char *home, gint64 written_by) {
    g_autofree char *path = g_build_filename(home, "replays", NULL);
    g_autoptr(GDir) replays = g_dir_open(path, 0, NULL);
    for (const char *name; replays && (name = g_dir_read_name(replays));) {
        g_autofree char *folder = g_build_filename(path, name, NULL);
        if (folder_has_replay(folder, written_by))
            return true;
    }
    return false;
}

bool home_may_restore(const char *relative) {
    return g_regex_match_simple("^(arena\\.yaml|([^./][^/]*/)*[^./][^/]*\\.(css|(?i)png|svg))$",
                                relative, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static bool is_arenas_own(const char *name) {
    return g_str_has_prefix(name, "ledger.db") ||
           g_strv_contains((const char *[]){"arena.yaml", "last-backup", "ledger.lock", "replays",
                                            "serve.lock", "shards", "tournament.lock", "tries",
                                            NULL},
                           name);
}

/* Changes only the files that belong to the ledger's owner. If a file that root put in the home
 * were made private, the ledger's owner could no longer read it. */
void home_make_private(const char *home) {
    g_autoptr(GPtrArray) names = folder_list(home, NULL);
    g_autofree char *ledger_path = home_ledger_path(home);
    struct stat folder, ledger, file;
    if (!names || stat(home, &folder) != 0 || stat(ledger_path, &ledger) != 0)
        return;
    bool has_others = false;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(home, names->pdata[i], NULL);
        if (!is_arenas_own(names->pdata[i]))
            has_others = true;
        else if (stat(path, &file) == 0 && file.st_uid == ledger.st_uid)
            path_make_private(path);
    }
    if (!has_others && folder.st_uid == ledger.st_uid && !(folder.st_mode & S_ISVTX))
        path_make_private(home);
}

bool home_check_writable(const char *home, GError **error) {
    g_autofree char *path = home_ledger_path(home);
    return (access(home, W_OK) == 0 && (access(path, W_OK) == 0 || errno == ENOENT)) ||
           fail_errno(error, FAILURE_HOST, "cannot write to the home %s", home);
}

bool home_fail_as_lost(const char *home, GError **error) {
    return fail(error, FAILURE_HOST,
                "%s has replays, but its ledger.db is missing or empty. Nothing was changed.\nTo "
                "restore it, stop the arena, remove any ledger.db-wal and ledger.db-shm, and copy "
                "your newest backup to %s/ledger.db. To start afresh, move %s/replays away",
                home, home, home);
}
bool home_check_room(const char *home, GError **error) {
    enum { ROOM_TO_COMMIT = 1 << 20 };
    if (!home_check_writable(home, error))
        return false;
    g_autofree char *path = g_build_filename(home, "ledger.db-probe-XXXXXX", NULL);
    g_auto(Descriptor) probe = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    return (probe >= 0 && unlink(path) == 0 &&
            (errno = posix_fallocate(probe, 0, ROOM_TO_COMMIT)) == 0) ||
           fail_errno(error, FAILURE_HOST, "cannot write to the home %s", home);
}

static bool is_locked(const char *home, const char *name) {
    g_autofree char *path = g_build_filename(home, name, NULL);
    g_auto(Descriptor) lock = open(path, O_RDONLY | O_CLOEXEC);
    return lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0;
}

bool home_is_being_written(const char *home) {
    return is_locked(home, "ledger.lock");
}

bool home_is_served(const char *home) {
    return is_locked(home, "serve.lock");
}
