#include "ledger/backup.h"

#include "connection.h"
#include "ledger/archive.h"
#include "ledger/home.h"
#include "stored_replay.h"
#include "support/staging.h"

#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NAMED = 10 };

#define LAST_BACKUP "last-backup"

#define REMEDY "check --home, name another file, or give --force to replace it"

typedef struct {
    Ledger *ledger, *copy;
    Ledger *earlier; /* the backup that is being replaced, or NULL */
    const BackupPlan *plan;
    Packed *packed;
} Backup;

typedef struct {
    const char *path;
    GBytes *content;
} PackedReplay;

static const Column PACKED_COLUMNS[] = {
    COLUMN(PackedReplay, path), COLUMN(PackedReplay, content), {0}};

static GBytes *earlier_copy(Ledger *earlier, const char *path) {
    PackedReplay packed = {0};
    g_auto(Rows) rows = rows_begin(earlier, PACKED_COLUMNS, SQL("packed_replay", BIND(path, path)));
    return rows_next(&rows, &packed) ? packed.content : NULL;
}

static void pack_replay(const Backup *backup, const StoredReplay *row, GBytes *content) {
    sql_run(backup->copy, SQL("pack_replay", BIND(path, row->replay), BIND(content, content)));
}

/* Packs a replay whose file is damaged or missing. The backup that is being replaced may hold the
 * last good copy, so that copy is preferred. Otherwise the damaged file is better than nothing. */
static void pack_damaged(Backup *backup, const StoredReplay *row, GBytes *content,
                         const GError *damage) {
    g_autoptr(GBytes) earlier = backup->earlier ? earlier_copy(backup->earlier, row->replay) : NULL;
    if (earlier || content)
        pack_replay(backup, row, earlier ? earlier : content);
    backup->packed->missing += !content;
    backup->packed->damaged += content != NULL;
    if (backup->packed->problems->len < MOST_NAMED)
        g_ptr_array_add(
            backup->packed->problems,
            g_strconcat(damage->message, earlier ? ". The last backup's copy is kept" : "", NULL));
}

static void pack_one(Backup *backup, const StoredReplay *row) {
    g_autoptr(GError) damage = NULL;
    g_autoptr(GBytes) content = NULL;
    if (archive_check(backup->ledger, row->replay, row->replay_bytes, &content, &damage)) {
        pack_replay(backup, row, content);
        backup->packed->replays++;
    } else if (sql_run(backup->ledger, SQL("has_replay", BIND(id, row->id)))) {
        pack_damaged(backup, row, content, damage);
    } else { /* The replay was pruned after the ledger was copied. */
        sql_run(backup->copy, SQL("mark_pruned", BIND(number, row->number)));
    }
}

static void pack_files(const Backup *backup) {
    for (guint i = 0; i < backup->plan->files->len && !backup->copy->failure; i++) {
        const char *relative = backup->plan->files->pdata[i];
        g_autofree char *path = g_build_filename(backup->ledger->home, relative, NULL);
        g_autoptr(GBytes) content = file_read(path, REPLAY_MOST_BYTES, &backup->copy->failure);
        if (content)
            sql_run(backup->copy, SQL("pack_replay", BIND(path, relative), BIND(content, content)));
    }
}

static bool pack(Backup *backup, const char *path, GError **error) {
    g_autoptr(Ledger) copy = backup->copy = ledger_connect(backup->ledger->home, path, path);
    sql_run(copy, SQL("skip_journal"));
    sql_run(copy, SQL("begin"));
    pack_files(backup);
    for (gint64 last = 0, before = -1; last != before;) {
        g_autoptr(GPtrArray) rows =
            sql_list(copy, &STORED_REPLAY, SQL("replays_to_pack", BIND(after, last)));
        before = last;
        for (guint i = 0; i < rows->len; i++) {
            const StoredReplay *row = rows->pdata[i];
            last = row->number;
            pack_one(backup, row);
        }
    }
    sql_run(copy, SQL("commit"));
    sql_run(copy, SQL("use_wal"));
    const Packed *packed = backup->packed;
    if (packed->missing > 0 && packed->replays + packed->damaged == 0)
        return fail(error, FAILURE_HOST,
                    "every replay is missing from %s/replays: is its disk mounted?",
                    backup->ledger->home);
    return ledger_ok(backup->ledger, error) && ledger_ok(copy, error);
}

static gint64 count_lacking(const Backup *backup, const char *list, const char *has) {
    typedef struct {
        const char *id;
    } Listed;
    static const Column columns[] = {COLUMN(Listed, id), {0}};
    g_auto(Rows) rows = rows_begin(backup->earlier, columns, SQL(list));
    gint64 count = 0;
    for (Listed listed; rows_next(&rows, &listed);)
        count += !sql_run(backup->ledger, SQL(has, BIND(id, listed.id)));
    return count;
}

/* Fails unless the earlier backup belongs to this arena. Matches, bots and events are never
 * deleted, so the ledger must still have every one that is in the backup. Comparing arena ids is
 * not enough: a backup may have no id, and a copied home has the same id as its original. */
static bool check_replaceable(const Backup *backup, const char *path, GError **error) {
    gint64 matches = count_lacking(backup, "match_ids", "has_match");
    gint64 bots = count_lacking(backup, "bot_ids", "has_bot");
    gint64 events = count_lacking(backup, "event_ids", "has_event");
    g_autofree char *own = ledger_arena_id(backup->ledger),
                    *other = ledger_arena_id(backup->earlier);
    if (!ledger_ok(backup->ledger, error))
        return false;
    if (backup->earlier->failure)
        return fail(error, FAILURE_USAGE,
                    "%s is not a backup that can be read, and was left as it is: name another "
                    "file, or give --force to replace it",
                    path);
    if (matches + bots + events > 0)
        return fail(error, FAILURE_USAGE,
                    "%s holds %" G_GINT64_FORMAT " match%s, %" G_GINT64_FORMAT
                    " bot%s and %" G_GINT64_FORMAT
                    " event%s that the ledger in %s lacks, and was left as it is: " REMEDY,
                    path, matches, matches == 1 ? "" : "es", bots, plural(bots), events,
                    plural(events), backup->ledger->home);
    return !other || g_str_equal(own, other) ||
           fail(
               error, FAILURE_USAGE,
               "%s is a backup of another arena than the one in %s, and was left as it is: " REMEDY,
               path, backup->ledger->home);
}

/* Keeps the earlier backup under another name if over a tenth of its replays have since been
 * pruned. A nightly prune removes far fewer, so such a large prune may have been a mistake, and the
 * earlier backup holds the only remaining copies. */
static bool set_aside(const Backup *backup, const char *path, GError **error) {
    Packed *packed = backup->packed;
    packed->dropped = count_lacking(backup, "replay_ids", "has_replay");
    if (10 * packed->dropped <= sql_run(backup->earlier, SQL("replay_totals")))
        return true;
    g_autofree char *name = g_strconcat(path, ".before-prune", NULL);
    unlink(name);
    if (link(path, name) != 0 && rename(path, name) != 0)
        return fail_errno(error, FAILURE_HOST, "cannot keep the earlier backup as %s", name);
    path_make_private(name);
    packed->set_aside = g_steal_pointer(&name);
    return true;
}

static bool is_same_file(const struct stat *file, const char *path) {
    struct stat other;
    return stat(path, &other) == 0 && file->st_dev == other.st_dev && file->st_ino == other.st_ino;
}

gint64 last_backup_time(const char *home) {
    g_autofree char *path = g_build_filename(home, LAST_BACKUP, NULL);
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

/* Records the time of the backup in a file and not in the ledger, so that a backup never waits for
 * the write lock. A failure is ignored, since the home may be read-only. */
static bool note_backup(const Ledger *ledger) {
    g_autofree char *path = g_build_filename(ledger->home, LAST_BACKUP, NULL);
    file_write_private(path, "", 0, NULL);
    return true;
}

bool ledger_backup(Ledger *ledger, const BackupPlan *plan, Packed *packed, GError **error) {
    const char *path = plan->path;
    bool forced = plan->forced;
    struct stat old = {0};
    if (stat(path, &old) == 0 && (is_same_file(&old, ledger->path) || !S_ISREG(old.st_mode)))
        return fail(error, FAILURE_USAGE,
                    "%s is the ledger itself, or is not a plain file: name another", path);
    g_autoptr(Ledger) earlier = old.st_size > 0 ? ledger_connect_read_only(path) : NULL;
    Backup backup = {.ledger = ledger, .earlier = earlier, .plan = plan, .packed = packed};
    g_auto(Staging) staging = {0};
    if ((earlier && !forced && !check_replaceable(&backup, path, error)) ||
        !staging_begin(&staging, path, error))
        return false;
    sql_run(ledger, SQL("copy_into", BIND(path, staging.path)));
    path_make_private(staging.path);
    return (ledger_ok(ledger, error) && pack(&backup, staging.path, error) &&
            (!earlier || forced || set_aside(&backup, path, error)) &&
            staging_finish(&staging, path, error) && note_backup(ledger)) ||
           fail_within(error, "no backup was written to %s: ", path);
}

static bool unpack_one(const Ledger *ledger, const char *relative, GBytes *content,
                       GError **error) {
    g_autofree char *path = g_build_filename(ledger->home, relative, NULL);
    if (home_may_restore(relative)) /* An existing file is kept, as it may be newer. */
        return access(path, F_OK) == 0 ||
               archive_write(ledger->home, relative, content, true, error);
    if (!g_regex_match_simple("^replays/[0-9a-f]{2}/[0-9a-f]+\\.json\\.gz$", relative, 0, 0))
        return fail(error, FAILURE_INPUT, "the backup holds a file that is no replay: %s",
                    relative);
    /* An intact replay is not overwritten, because the backup's copy may be damaged. */
    g_autoptr(GBytes) present = file_read(path, REPLAY_MOST_BYTES, NULL);
    if (present && replay_checksum_holds(present))
        return true;
    return archive_write(ledger->home, relative, content, false, error);
}

bool ledger_unpack(Ledger *ledger, GError **error) {
    if (!sql_run(ledger, SQL("has_packed_replays")))
        return ledger_ok(ledger, error);
    if (ledger->is_copy)
        return fail(error, FAILURE_HOST,
                    "%s is a backup, whose replays cannot be unpacked where it is: copy it to "
                    "ledger.db in a folder that you can write to",
                    ledger->path);
    ledger_begin(ledger);
    Rows rows = rows_begin(ledger, PACKED_COLUMNS, SQL("packed_replays"));
    for (PackedReplay packed; rows_next(&rows, &packed); g_bytes_unref(packed.content))
        unpack_one(ledger, packed.path, packed.content, &ledger->failure);
    rows_clear(&rows);
    if (!ledger->failure && home_has_replay(ledger->home, G_MAXINT64))
        archive_sync(ledger->home, &ledger->failure);
    sql_run(ledger, SQL("drop_packed_replays"));
    sql_run(ledger, SQL("commit"));
    /* VACUUM must run outside a transaction. The write lock is still held. */
    sql_run(ledger, SQL("shrink"));
    sql_run(ledger, SQL("begin"));
    return ledger_commit(ledger, error);
}
