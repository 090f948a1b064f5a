#include "connection.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum { PATIENCE_MS = 60000, LOCK_RETRY_MS = 2 };

const char *ledger_home(const Ledger *ledger) {
    return ledger->home;
}

char *ledger_arena_id(Ledger *ledger) {
    return sql_run(ledger, SQL("has_table", BIND(name, "arena")))
               ? sql_text(ledger, SQL("arena_id"))
               : NULL;
}

char *ledger_secret(Ledger *ledger) {
    char *secret = sql_text(ledger, SQL("arena_secret"));
    if (!secret && !ledger->failure)
        failure_set(&ledger->failure, FAILURE_HOST,
                    "the ledger is damaged: its table `arena` is empty");
    return secret;
}

char *ledger_server_sandbox(Ledger *ledger) {
    return sql_text(ledger, SQL("arena_sandbox"));
}

void ledger_set_server_sandbox(Ledger *ledger, const char *sandbox) {
    sql_run(ledger, SQL("set_arena_sandbox", BIND(sandbox, sandbox)));
}

char *ledger_new_id(int digits) {
    char *id = g_malloc0(digits + 1);
    arc4random_buf(id, digits);
    for (int i = 0; i < digits; i++)
        id[i] = "0123456789abcdef"[id[i] & 15];
    return id;
}

bool ledger_ok(Ledger *ledger, GError **error) {
    if (!ledger->failure && ledger->tries)
        ledger->failure = g_steal_pointer(&ledger->tries->failure);
    if (!ledger->failure)
        return true;
    if (error)
        g_propagate_error(error, g_steal_pointer(&ledger->failure));
    return false;
}

void ledger_set_patience(Ledger *ledger, int milliseconds) {
    ledger->patience_ms = milliseconds;
    sqlite3_busy_timeout(ledger->database, milliseconds);
}

/* Writers lock the file ledger.lock, and hold it through both the commit and the checkpoint that
 * follows. SQLite's own lock does not cover that checkpoint, and in SQLite up to 3.51 a checkpoint
 * that runs at the same time as another writer can corrupt the database. */
void ledger_lock(Ledger *ledger) {
    if (ledger->is_copy)
        return;
    if (ledger->writer_lock < 0) {
        g_autofree char *path = g_build_filename(ledger->home, "ledger.lock", NULL);
        ledger->writer_lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    }
    for (int waited_ms = 0;
         ledger->writer_lock < 0 || flock(ledger->writer_lock, LOCK_EX | LOCK_NB) != 0;
         waited_ms += LOCK_RETRY_MS) {
        if (errno != EWOULDBLOCK || waited_ms > ledger->patience_ms) {
            g_clear_error(&ledger->failure);
            failure_set_errno(&ledger->failure, FAILURE_HOST,
                              "cannot lock the ledger %s for writing", ledger->path);
            return;
        }
        g_usleep((gulong)LOCK_RETRY_MS * 1000);
    }
}

void ledger_unlock(Ledger *ledger) {
    if (ledger->writer_lock >= 0)
        flock(ledger->writer_lock, LOCK_UN);
}

void ledger_begin(Ledger *ledger) {
    ledger_lock(ledger);
    sql_run(ledger, SQL("begin"));
}

bool ledger_commit(Ledger *ledger, GError **error) {
    sql_run(ledger, SQL("commit"));
    bool committed = !ledger->failure || ledger_ok(ledger, error);
    g_clear_error(&ledger->failure); /* a pending failure would block the rollback */
    if (!sqlite3_get_autocommit(ledger->database))
        sql_run(ledger, SQL("rollback"));
    g_clear_error(&ledger->failure);
    ledger_unlock(ledger);
    return committed;
}

void ledger_let_others_write(void) {
    g_usleep(2UL * LOCK_RETRY_MS * 1000);
}

bool ledger_pause(Ledger *ledger, GError **error) {
    if (!ledger_commit(ledger, error))
        return false;
    ledger_let_others_write();
    ledger_begin(ledger);
    return true;
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

static Ledger *ledger_connect_bare(const char *home, const char *path, const char *uri) {
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->home = g_strdup(home);
    ledger->path = g_strdup(path);
    ledger->statements = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, finalize);
    ledger->writer_lock = ledger->home_lock = -1;
    sql_check(ledger, sqlite3_open_v2(uri, &ledger->database,
                                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI |
                                          SQLITE_OPEN_NOMUTEX,
                                      NULL));
    ledger_set_patience(ledger, PATIENCE_MS);
    return ledger;
}

/* Implements the SQL function sealed(text), which returns the text's SHA-256 hash. An erased value
 * is stored as this hash, so that it can be recognised again but not read. */
static void seal(sqlite3_context *call, int count, sqlite3_value **values) {
    const char *text = (const char *)sqlite3_value_text(values[0]);
    if (text)
        sqlite3_result_text(call, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1), -1,
                            g_free);
}

Ledger *ledger_connect(const char *home, const char *path, const char *uri) {
    Ledger *ledger = ledger_connect_bare(home, path, uri);
    if (!ledger->failure)
        sql_check(ledger, sqlite3_create_function(ledger->database, "sealed", 1,
                                                  SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, seal,
                                                  NULL, NULL));
    sql_run(ledger, SQL("sync_fully"));
    sql_run(ledger, SQL("check_references"));
    sql_run(ledger, SQL("overwrite_deleted"));
    sql_run(ledger, SQL("bound_wal"));
    return ledger;
}

static bool exists_beside(const char *path, const char *ending) {
    g_autofree char *beside = g_strconcat(path, ending, NULL);
    return g_file_test(beside, G_FILE_TEST_EXISTS);
}

bool ledger_is_in_use(const char *path) {
    return exists_beside(path, "-wal") && exists_beside(path, "-shm");
}

/* SQLite reads a write-ahead log (WAL) through an index in the -shm file, which a running arena
 * will have created. If that file does not exist, there is no writer, so this connection keeps the
 * index in its own memory. */
Ledger *ledger_connect_read_only(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *escaped = g_uri_escape_string(absolute, "/", FALSE);
    bool in_use = ledger_is_in_use(path);
    const char *alone = exists_beside(path, "-wal") ? "&vfs=unix-none" : "&immutable=1";
    g_autofree char *uri = g_strconcat("file://", escaped, "?mode=ro", in_use ? "" : alone, NULL);
    Ledger *ledger = ledger_connect_bare(NULL, path, uri);
    if (!in_use)
        sql_run(ledger, SQL("index_privately"));
    return ledger;
}

static void disconnect(Ledger *ledger) {
    g_hash_table_unref(ledger->statements);
    sqlite3_close(ledger->database);
    descriptor_close(&ledger->writer_lock);
    descriptor_close(&ledger->home_lock);
    g_clear_error(&ledger->failure);
    g_clear_pointer(&ledger->last_event, event_free);
    g_free(ledger->home);
    g_free(ledger->path);
    g_free(ledger);
}

void ledger_close(Ledger *ledger) {
    g_clear_pointer(&ledger->tries, disconnect);
    disconnect(ledger);
}

gint64 ledger_data_version(Ledger *ledger) {
    return sql_run(ledger, SQL("data_version"));
}
