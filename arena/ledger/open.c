#include "ledger/open.h"

#include "connection.h"
#include "ledger/backup.h"
#include "support/embedded.h"

#include <fcntl.h>
#include <sys/file.h>
#include <time.h>

/* In order. Each ends by setting user_version to its own number. */
extern const EmbeddedFile MIGRATIONS[];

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
    /* Another process may have migrated it while we waited for the lock. */
    for (version = sql_run(ledger, SQL("read_version")); version < newest && !ledger->failure;
         version++)
        sql_check(ledger,
                  sqlite3_exec(ledger->database, MIGRATIONS[version].data, NULL, NULL, NULL));
    return ledger_commit(ledger, error);
}

/* A database that only this connection sees, and that goes with it. */
static Ledger *connect_privately(const char *home, const char *path) {
    Ledger *ledger = ledger_connect(home, path, "");
    ledger->is_copy = true;
    return ledger;
}

/* A home that cannot be written is read through a copy, which can be migrated. */
static Ledger *copy_privately(const char *home, const char *path, GError **error) {
    g_autofree char *lock_path = g_build_filename(home, "ledger.lock", NULL);
    g_auto(Descriptor) lock = open(lock_path, O_RDONLY | O_CLOEXEC);
    if (lock >= 0 && !ledger_is_in_use(path)) /* or its owner could start to write */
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

static Ledger *connect_to_home(const char *home, HomeAccess access, GError **error) {
    g_autofree char *path = home_ledger_path(home);
    /* In this order, since a first match beside us makes its ledger before its replay. */
    bool has_replays = home_has_replay(home, G_MAXINT64), has_ledger = home_has_ledger(home);
    if (!has_ledger && has_replays) {
        home_fail_as_lost(home, error);
        return NULL;
    }
    if (!has_ledger && access == HOME_LIST)
        return connect_privately(home, path);
    if (!has_ledger && access != HOME_ADD) {
        failure_set(error, FAILURE_USAGE,
                    "there is no arena at %s: check --home and BOTARENA_HOME, and that its disk is "
                    "mounted",
                    home);
        return NULL;
    }
    if (access <= HOME_READ && !home_check_writable(home, NULL))
        return copy_privately(home, path, error);
    return folder_make(home, error) && home_check_writable(home, error)
               ? ledger_connect(home, path, path)
               : NULL;
}

/* Such as one that an earlier release made in place of a lost one. */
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

Ledger *lazy_ledger_open(LazyLedger *lazy, GError **error) {
    if (!lazy->ledger)
        lazy->ledger = ledger_open(lazy->home, lazy->access, error);
    return lazy->ledger;
}
