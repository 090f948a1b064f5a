#include "ledger/archive.h"

#include "sql.h"
#include "support/files.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* Match ids are long enough that a ledger of a hundred million matches is unlikely to draw the same
 * id twice. */
enum { ID_DIGITS = 16 };

/* Syncs the folder and its parents. The parents change only when the folder is first created, but
 * syncing an unchanged folder is cheap. */
static bool sync_folders(const char *home, const char *folder) {
    g_autofree char *replays = g_path_get_dirname(folder);
    return path_sync(folder) && path_sync(replays) && path_sync(home);
}

static bool write_new(const char *path, const char *folder, GBytes *content, bool sync) {
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    g_auto(Descriptor) file = open(path, flags, 0666);
    if (file < 0 && errno == ENOENT && g_mkdir_with_parents(folder, 0700) == 0)
        file = open(path, flags, 0666);
    gsize left;
    const char *rest = g_bytes_get_data(content, &left);
    for (ssize_t count; file >= 0 && left > 0 && (count = write(file, rest, left)) > 0;
         left -= (gsize)count)
        rest += count;
    return left == 0 && (!sync || fdatasync(file) == 0);
}

bool archive_write(const char *home, const char *relative, GBytes *content, bool sync,
                   GError **error) {
    g_autofree char *path = g_build_filename(home, relative, NULL);
    g_autofree char *partial = g_strconcat(path, ".part", NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (write_new(partial, folder, content, sync) && rename(partial, path) == 0 &&
        (!sync || sync_folders(home, folder)))
        return true;
    failure_set_errno(error, FAILURE_HOST, "cannot write the %s %s",
                      g_str_has_suffix(path, ".gz") ? "replay" : "file", path);
    unlink(partial);
    return false;
}

bool archive_store(const char *home, PlayedMatch *match, bool sync, GError **error) {
    g_autoptr(GBytes) content = replay_to_gzip(match->replay);
    match->id = ledger_new_id(ID_DIGITS);
    match->replay_path = g_strdup_printf("replays/%.2s/%s.json.gz", match->id, match->id);
    match->replay_bytes = (gint64)g_bytes_get_size(content);
    return archive_write(home, match->replay_path, content, sync, error);
}

bool archive_sync(const char *home, GError **error) {
    g_autofree char *replays = g_build_filename(home, "replays", NULL);
    g_auto(Descriptor) folder = open(replays, O_RDONLY | O_CLOEXEC);
    return (folder >= 0 && syncfs(folder) == 0) ||
           fail_errno(error, FAILURE_HOST, "cannot sync %s", replays);
}

void archive_discard(const char *home, const PlayedMatch *match) {
    g_autofree char *path = g_build_filename(home, match->replay_path, NULL);
    unlink(path);
}

MatchRecord *archive_record(Ledger *ledger, PlayedMatch *match, MatchKind kind, GError **error) {
    if (!archive_store(ledger_home(ledger), match, true, error))
        return NULL;
    ledger_begin(ledger);
    ledger_record_match(ledger, match, kind);
    return ledger_commit(ledger, error) ? ledger_find_match(ledger, match->id, error) : NULL;
}

Replay *archive_read(const Ledger *ledger, const MatchRecord *record, GError **error) {
    if (!record->replay)
        return fail_null(
            error, FAILURE_INPUT,
            "the replay of match %s was pruned; `botarena matches` still has its result",
            record->id);
    g_autofree char *path = g_build_filename(ledger_home(ledger), record->replay, NULL);
    return replay_read_file(path, error);
}

bool archive_check(const Ledger *ledger, const char *relative, gint64 size, GBytes **content,
                   GError **error) {
    g_autofree char *path = g_build_filename(ledger_home(ledger), relative, NULL);
    if (!(*content = file_read(path, REPLAY_MOST_BYTES, error)))
        return false;
    /* A file with the expected size and a valid checksum is accepted without parsing, which costs
     * twenty times as much. Only a file that was changed after we wrote it is parsed. */
    if ((gint64)g_bytes_get_size(*content) == size && replay_checksum_holds(*content))
        return true;
    g_autoptr(Replay) replay = replay_parse(*content, error);
    return replay || fail_within(error, "%s: ", path);
}

static bool is_stray(Ledger *ledger, const char *name) {
    g_autofree char *id = g_strndup(name, strcspn(name, "."));
    return g_str_has_suffix(name, ".json.gz.part") ||
           (g_str_has_suffix(name, ".json.gz") &&
            !sql_run(ledger, SQL("has_replay", BIND(id, id))));
}

GPtrArray *archive_list_strays(Ledger *ledger) {
    GPtrArray *strays = texts_new();
    for (int prefix = 0; prefix <= 0xff; prefix++) {
        g_autofree char *folder = g_strdup_printf("%s/replays/%02x", ledger->home, prefix);
        g_autoptr(GPtrArray) names = folder_list(folder, NULL);
        for (guint i = 0; names && i < names->len; i++)
            if (is_stray(ledger, names->pdata[i]) && !ledger->failure)
                texts_add(strays, "replays/%02x/%s", prefix, (char *)names->pdata[i]);
    }
    return strays;
}
