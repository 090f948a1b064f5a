#include "ledger/open.h"

#include "connection.h"
#include "ledger/backup.h"
#include "support/embedded.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The migration scripts, in order. Each script ends by setting user_version to its own number. */
extern const EmbeddedFile MIGRATIONS[];

/* Copies the name of the server's sandbox into the ledger. Before schema version 9, that name was
 * kept in the server's lock file. */
static void migrate_server_sandbox(Ledger *ledger) {
    g_autofree char *path = g_build_filename(ledger->home, "serve.lock", NULL);
    g_autoptr(GBytes) name = file_read(path, PATH_MAX, NULL);
    if (name && g_bytes_get_size(name) > 0)
        ledger_set_server_sandbox(ledger, g_bytes_get_data(name, NULL));
}

static void migrate_from(Ledger *ledger, gint64 version) {
    sql_check(ledger, sqlite3_exec(ledger->database, MIGRATIONS[version].data, NULL, NULL, NULL));
    if (version == 8)
        migrate_server_sandbox(ledger);
}

static bool migrate(Ledger *ledger, GError **error) {
    gint64 newest = 0, version = sql_run(ledger, SQL("read_version"));
    while (MIGRATIONS[newest].name)
        newest++;
    if (version > newest || version < 0)
        return fail(error, FAILURE_HOST,
                    "the ledger %s has version %" G_GINT64_FORMAT
                    ", from a newer release; this one knows up to version %" G_GINT64_FORMAT
                    ". It was not changed: upgrade botarena, or choose another --home",
                    ledger->path, version, newest);
    if (ledger->failure || version == newest)
        return ledger_ok(ledger, error);
    ledger_lock(ledger);
    sql_run(ledger, SQL("use_wal"));
    ledger_begin(ledger);
    /* Another process may have migrated the ledger while we waited for the lock. */
    for (version = sql_run(ledger, SQL("read_version")); version < newest && !ledger->failure;
         version++)
        migrate_from(ledger, version);
    return ledger_commit(ledger, error);
}

/* Opens a temporary database that only this connection sees, and that is deleted when it closes. */
static Ledger *connect_privately(const char *home, const char *path) {
    Ledger *ledger = ledger_connect(home, path, "");
    ledger->is_copy = true;
    return ledger;
}

/* A read-only home is read through a temporary copy of its ledger, so that the copy can be
 * migrated. */
static Ledger *copy_privately(const char *home, const char *path, GError **error) {
    g_autofree char *lock_path = g_build_filename(home, "ledger.lock", NULL);
    g_auto(Descriptor) lock = open(lock_path, O_RDONLY | O_CLOEXEC);
    /* Without the lock, the home's owner could start to write during the copy. */
    if (lock >= 0 && !ledger_is_in_use(path))
        flock(lock, LOCK_SH);
    g_autoptr(Ledger) original = ledger_connect_read_only(path);
    g_autoptr(Ledger) copy = connect_privately(home, path);
    if (!ledger_ok(original, error) || !ledger_ok(copy, error))
        return NULL;
    sqlite3_backup *copying =
        sqlite3_backup_init(copy->database, "main", original->database, "main");
    if (copying)
        sqlite3_backup_step(copying, -1);
    sql_check(copy, copying ? sqlite3_backup_finish(copying) : SQLITE_ERROR);
    return g_steal_pointer(&copy);
}

static Ledger *connect_to_write(const char *home, const char *path, GError **error) {
    g_auto(Descriptor) lock = -1;
    /* Repeat if another command failed and removed the folder in the meantime. */
    for (struct stat status = {0}; status.st_nlink == 0;) {
        descriptor_close(&lock);
        if (!folder_make_private(home, error))
            return NULL;
        lock = folder_lock(home, LOCK_SH);
        if (lock < 0 ? errno != ENOENT : fstat(lock, &status) != 0)
            break;
    }
    if (!home_check_writable(home, error))
        return NULL;
    /* Create the database file with private permissions. SQLite would make it readable by everyone,
     * and would give the WAL and its other files the same mode. This uses mknod because opening and
     * closing the file would drop the locks that this process's other connections hold. */
    mknod(path, S_IFREG | 0600, 0);
    home_make_private(home);
    Ledger *ledger = ledger_connect(home, path, path);
    ledger->home_lock = lock;
    lock = -1;
    return ledger;
}

static Ledger *connect_to_home(const char *home, HomeAccess access, GError **error) {
    g_autofree char *path = home_ledger_path(home);
    /* Look for replays before looking for the ledger. Another process that plays this home's first
     * match creates the ledger and then the replay, so the opposite order could find a replay but
     * no ledger, and wrongly report the ledger as lost. */
    bool has_replays = home_has_replay(home, G_MAXINT64), has_ledger = home_has_ledger(home);
    if (!has_ledger && has_replays) {
        home_fail_as_lost(home, error);
        return NULL;
    }
    if (!has_ledger && access == HOME_LIST)
        return connect_privately(home, path);
    if (!has_ledger && access != HOME_ADD)
        return fail_null(
            error, FAILURE_USAGE,
            "there is no arena at %s: check --home and BOTARENA_HOME, and that its disk is "
            "mounted",
            home);
    if (access <= HOME_READ && !home_check_writable(home, NULL))
        return copy_privately(home, path, error);
    return connect_to_write(home, path, error);
}

/* Fails if the ledger has never been used but the home has old replays. The real ledger was then
 * probably lost, and an earlier release created this empty one in its place. */
static bool check_not_made_anew(Ledger *ledger, GError **error) {
    bool unused = !sql_run(ledger, SQL("has_sources"));
    return ledger_ok(ledger, error) &&
           (!unused || !home_has_replay(ledger->home, time(NULL) - RECORDED_WITHIN_SECONDS) ||
            home_fail_as_lost(ledger->home, error));
}

Ledger *ledger_open(const char *home, HomeAccess access, GError **error) {
    g_autoptr(Ledger) ledger = connect_to_home(home, access, error);
    return ledger && migrate(ledger, error) && check_not_made_anew(ledger, error) &&
                   ledger_unpack(ledger, error)
               ? g_steal_pointer(&ledger)
               : NULL;
}

static char *nearest_folder(const char *path) {
    char *folder = g_strdup(path);
    while (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        g_autofree char *missing = folder;
        folder = g_path_get_dirname(missing);
    }
    return folder;
}

Ledger *lazy_ledger_open(LazyLedger *lazy, GError **error) {
    if (lazy->ledger)
        return lazy->ledger;
    if (lazy->access == HOME_ADD && !lazy->existing && !home_has_ledger(lazy->home))
        lazy->existing = nearest_folder(lazy->home);
    return lazy->ledger = ledger_open(lazy->home, lazy->access, error);
}

void lazy_ledger_abandon(LazyLedger *lazy) {
    static const char *const files[] = {"ledger.db",   "ledger.db-wal",   "ledger.db-shm",
                                        "ledger.lock", "tournament.lock", "serve.lock"};
    Ledger *ledger = lazy->ledger;
    if (!lazy->existing || !ledger || flock(ledger->home_lock, LOCK_EX | LOCK_NB) != 0)
        return;
    g_clear_error(&ledger->failure);
    if (sql_run(ledger, SQL("holds_anything")) || ledger->failure ||
        home_has_replay(lazy->home, G_MAXINT64))
        return;
    g_auto(Descriptor) lock = dup(ledger->home_lock);
    g_clear_pointer(&lazy->ledger, ledger_close);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        unlinkat(lock, files[i], 0);
    g_autofree char *folder = g_strdup(lazy->home);
    while (strlen(folder) > strlen(lazy->existing) && rmdir(folder) == 0)
        *strrchr(folder, '/') = '\0';
}

void lazy_ledger_clear(LazyLedger *lazy) {
    g_clear_pointer(&lazy->ledger, ledger_close);
    g_clear_pointer(&lazy->home, g_free);
    g_clear_pointer(&lazy->existing, g_free);
}
