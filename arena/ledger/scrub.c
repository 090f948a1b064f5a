/* With secure_delete, SQLite zeroes a row that it deletes. But when it moves rows from one page to
 * another, it leaves copies in the unused space in the middle of the first page. Deleting those
 * rows later misses the copies, so this file zeroes that space. The page layout is described under
 * "B-tree Pages" in https://www.sqlite.org/fileformat.html. */
#include "scrub.h"

#include "connection.h"
#include "support/stop.h"

#include <string.h>

enum { PAGES_A_LOCK = 2048, READER_PATIENCE_MS = 100, MOST_WAIT_SECONDS = 20 };
enum { FILE_HEADER_BYTES = 100, LEAF_HEADER_BYTES = 8, INTERIOR_HEADER_BYTES = 12 };
enum { INTERIOR_INDEX = 2, INTERIOR_TABLE = 5, LEAF_INDEX = 10, LEAF_TABLE = 13 };

/* Call this while holding the write lock. Returns false if a reader blocks the checkpoint. */
static bool empty_wal(Ledger *ledger) {
    sqlite3_busy_timeout(ledger->database, READER_PATIENCE_MS);
    bool blocked = sql_run(ledger, SQL("empty_wal"));
    sqlite3_busy_timeout(ledger->database, ledger->patience_ms);
    return !blocked && !ledger->failure;
}

static int two_bytes(const guint8 *at) {
    return at[0] << 8 | at[1];
}

/* Zeroes the unused middle of a B-tree page, and returns true if any byte changed. A B-tree page is
 * recognised by its first byte, which is at least 2. Other kinds of page start with a page number,
 * whose first byte is 0 or 1 in any ledger under 128 GiB. */
static bool zero_middle(guint8 *page, int size, int header_at) {
    const guint8 *header = page + header_at;
    bool is_leaf = *header == LEAF_INDEX || *header == LEAF_TABLE;
    if (!is_leaf && *header != INTERIOR_INDEX && *header != INTERIOR_TABLE)
        return false;
    int start = header_at + (is_leaf ? LEAF_HEADER_BYTES : INTERIOR_HEADER_BYTES) +
                2 * two_bytes(header + 3),
        end = MIN(two_bytes(header + 5), size);
    while (start < end && page[start] == 0)
        start++;
    if (start < end)
        memset(page + start, 0, (size_t)(end - start));
    return start < end;
}

/* Zeroes the unused bytes of the pages from `first` up to `end`, directly in the database file. It
 * uses SQLite's own file handle, since closing a second handle would drop this process's locks.
 * Only unused bytes change, so a half-written page cannot harm a reader or crash recovery. */
static void scrub_range(Ledger *ledger, gint64 first, gint64 end) {
    int size = (int)sql_run(ledger, SQL("page_size"));
    g_autofree guint8 *page = g_malloc((gsize)size);
    sqlite3_file *file = NULL;
    sql_check(ledger,
              sqlite3_file_control(ledger->database, "main", SQLITE_FCNTL_FILE_POINTER, &file));
    for (gint64 index = first; index < end && !ledger->failure; index++)
        if (sql_check(ledger, file->pMethods->xRead(file, page, size, index * size)) &&
            zero_middle(page, size, index == 0 ? FILE_HEADER_BYTES : 0))
            sql_check(ledger, file->pMethods->xWrite(file, page, size, index * size));
    if (first < end && !ledger->failure)
        sql_check(ledger, file->pMethods->xSync(file, SQLITE_SYNC_NORMAL));
}

/* Empties the WAL before scrubbing, so that the database file has the newest copy of each page.
 * Empties it again afterwards, which makes every other connection drop its cached pages. A
 * connection could otherwise write an unscrubbed page back. */
static bool try_range(Ledger *ledger, gint64 first, gint64 end) {
    ledger_lock(ledger);
    bool done = empty_wal(ledger);
    if (done && first < end) {
        gint64 pages = sql_run(ledger, SQL("page_count"));
        scrub_range(ledger, first, MIN(end, pages));
        done = empty_wal(ledger);
    }
    ledger_unlock(ledger);
    ledger_let_others_write();
    return done;
}

static bool await_range(Ledger *ledger, gint64 first, gint64 end, GError **error) {
    gint64 deadline = g_get_monotonic_time() + (gint64)MOST_WAIT_SECONDS * G_USEC_PER_SEC;
    while (!try_range(ledger, first, end)) {
        if (!ledger_ok(ledger, error))
            return false;
        if (g_get_monotonic_time() > deadline || stop_requested())
            return fail(
                error, FAILURE_HOST,
                "another program is reading the ledger, so its log still holds what was erased");
        g_usleep(READER_PATIENCE_MS * 1000UL);
    }
    return true;
}

bool scrub_wal(Ledger *ledger, GError **error) {
    return await_range(ledger, 0, 0, error);
}

bool scrub_pages(Ledger *ledger, GError **error) {
    /* Past 128 GiB, a page's first byte no longer identifies the kind of page, so only the WAL is
     * emptied. */
    gint64 pages = sql_run(ledger, SQL("page_count"));
    if (pages >= (gint64)INTERIOR_INDEX << 24)
        return scrub_wal(ledger, error);
    for (gint64 first = 0; first < pages; first += PAGES_A_LOCK)
        if (!await_range(ledger, first, first + PAGES_A_LOCK, error))
            return false;
    return ledger_ok(ledger, error);
}
