#include "ledger/query.h"

#include "ledger/upkeep.h"
#include "support/embedded.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* In order. Each ends by setting user_version to its own number. */
extern const EmbeddedFile MIGRATIONS[];

enum { PATIENCE_MS = 60000, LOCK_RETRY_MS = 2 };

char *home_choose(const char *given) {
    const char *home = given ? given : g_getenv("BOTARENA_HOME");
    g_autofree char *standard =
        home && *home ? NULL : g_build_filename(g_get_user_data_dir(), "botarena", NULL);
    return g_canonicalize_filename(standard ? standard : home, NULL);
}

const char *ledger_home(const Ledger *ledger) {
    return ledger->home;
}

char *ledger_new_id(int digits) {
    guint64 number;
    arc4random_buf(&number, sizeof number);
    return g_strdup_printf("%0*" G_GINT64_MODIFIER "x", digits, number >> (64 - 4 * digits));
}

bool ledger_ok(Ledger *ledger, GError **error) {
    if (!ledger->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&ledger->failure));
    return false;
}

/* SQLite's own lock does not cover the checkpoint that follows a commit, and up to 3.51 a
 * checkpoint beside another writer can corrupt the file. This one admits one writer for both. */
static void lock_for_writing(Ledger *ledger) {
    if (ledger->writer_lock < 0) {
        g_autofree char *path = g_build_filename(ledger->home, "ledger.lock", NULL);
        ledger->writer_lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    }
    for (int waited_ms = 0;
         ledger->writer_lock < 0 || flock(ledger->writer_lock, LOCK_EX | LOCK_NB) != 0;
         waited_ms += LOCK_RETRY_MS) {
        if (errno != EWOULDBLOCK || waited_ms > PATIENCE_MS) {
            g_clear_error(&ledger->failure);
            failure_set_errno(&ledger->failure, FAILURE_HOST,
                              "cannot lock the ledger %s for writing", ledger->path);
            return;
        }
        g_usleep((gulong)LOCK_RETRY_MS * 1000);
    }
}

void ledger_begin(Ledger *ledger) {
    lock_for_writing(ledger);
    query_run(ledger, "begin", "");
}

bool ledger_commit(Ledger *ledger, GError **error) {
    query_run(ledger, "commit", "");
    bool committed = ledger_ok(ledger, error);
    if (!sqlite3_get_autocommit(ledger->database))
        query_run(ledger, "rollback", "");
    g_clear_error(&ledger->failure);
    if (ledger->writer_lock >= 0)
        flock(ledger->writer_lock, LOCK_UN);
    return committed;
}

bool ledger_pause(Ledger *ledger, GError **error) {
    if (!ledger_commit(ledger, error))
        return false;
    g_usleep(2UL * LOCK_RETRY_MS * 1000);
    ledger_begin(ledger);
    return true;
}

static bool migrate(Ledger *ledger, GError **error) {
    gint64 newest = 0, version = query_run(ledger, "read_version", "");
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
    lock_for_writing(ledger);
    query_run(ledger, "use_wal", "");
    ledger_begin(ledger);
    /* Another process may have migrated it while we waited for the lock. */
    for (version = query_run(ledger, "read_version", ""); version < newest && !ledger->failure;
         version++)
        ledger_check(ledger,
                     sqlite3_exec(ledger->database, MIGRATIONS[version].data, NULL, NULL, NULL));
    return ledger_commit(ledger, error);
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

Ledger *ledger_connect(const char *home, const char *path) {
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->home = g_strdup(home);
    ledger->path = g_strdup(path);
    ledger->statements = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, finalize);
    ledger->writer_lock = -1;
    ledger_check(ledger,
                 sqlite3_open_v2(path, &ledger->database,
                                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                                 NULL));
    sqlite3_busy_timeout(ledger->database, PATIENCE_MS);
    query_run(ledger, "sync_fully", "");
    query_run(ledger, "check_references", "");
    return ledger;
}

Ledger *ledger_open(const char *home, GError **error) {
    if (!folder_make(home, error))
        return NULL;
    g_autofree char *path = g_build_filename(home, "ledger.db", NULL);
    g_autoptr(Ledger) ledger = ledger_connect(home, path);
    return migrate(ledger, error) && ledger_unpack(ledger, error) ? g_steal_pointer(&ledger) : NULL;
}

void ledger_close(Ledger *ledger) {
    g_hash_table_unref(ledger->statements);
    sqlite3_close(ledger->database);
    descriptor_close(&ledger->writer_lock);
    g_clear_error(&ledger->failure);
    g_free(ledger->home);
    g_free(ledger->path);
    g_free(ledger);
}

gint64 ledger_data_version(Ledger *ledger) {
    return query_run(ledger, "data_version", "");
}
