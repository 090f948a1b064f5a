#include "tries/store.h"

#include "format.h"
#include "ledger/archive.h"
#include "ledger/shown.h"
#include "support/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_DIGITS = TRY_ID_DIGITS / 2, FILE_MOST_BYTES = 8 << 20 };

#define TRY_FILE "try.json"
#define ANSWER_FILE "answer"

typedef struct {
    char *folder;
    char *open_id; /* NULL once it has ended */
    char *address; /* its sender's; for one from before a restart, empty */
    gint64 created_at, bytes;
} Kept;

struct TryStore {
    char *home;
    TryLimits limits;
    GMutex mutex;
    GQueue kept; /* oldest first */
    GQueue open; /* of the same */
    gint64 bytes;
    GHashTable *unwritten; /* by folder: the newest TRY_FILE, where the disk has refused it */
};

static char *folder_of(const char *try_id) {
    char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, try_id, -1);
    hash[FOLDER_DIGITS] = '\0';
    return hash;
}

/* The file may be NULL. */
static char *path_in(const TryStore *store, const char *folder, const char *file) {
    return g_build_filename(store->home, "tries", folder, file, NULL);
}

static char *path_of(const TryStore *store, const Try *try, const char *file) {
    g_autofree char *folder = folder_of(try->job->id);
    return path_in(store, folder, file);
}

static char *replay_of(const char *match_id) {
    return g_strdup_printf("tries/%.*s/%s.json.gz", FOLDER_DIGITS, match_id, match_id);
}

static GBytes *unwritten_text(TryStore *store, const char *folder) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->mutex);
    GBytes *text = g_hash_table_lookup(store->unwritten, folder);
    return text ? g_bytes_ref(text) : NULL;
}

static Try *read_try(TryStore *store, const char *folder) {
    g_autofree char *path = path_in(store, folder, TRY_FILE);
    g_autoptr(GBytes) text = unwritten_text(store, folder);
    text = text ? text : file_read(path, FILE_MOST_BYTES, NULL);
    return text ? try_parse(text) : NULL;
}

static gint64 bytes_on_disk(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_blocks * 512 : 0;
}

/* Under the mutex. */
static void weigh(TryStore *store, Kept *kept) {
    g_autofree char *folder = path_in(store, kept->folder, NULL);
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);
    store->bytes -= kept->bytes;
    kept->bytes = bytes_on_disk(folder);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        kept->bytes += bytes_on_disk(path);
    }
    store->bytes += kept->bytes;
}

static void keep(TryStore *store, const char *folder, const Job *job) {
    Kept *kept = g_new0(Kept, 1);
    *kept = (Kept){g_strdup(folder), job_is_open(job) ? g_strdup(job->id) : NULL,
                   g_strdup(job->address ? job->address : ""), job->created_at};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->mutex);
    weigh(store, kept);
    g_queue_push_tail(&store->kept, kept);
    if (kept->open_id)
        g_queue_push_tail(&store->open, kept);
}

static void free_kept(void *data) {
    Kept *kept = data;
    g_free(kept->folder);
    g_free(kept->open_id);
    g_free(kept->address);
    g_free(kept);
}

static int compare_ages(const void *a, const void *b, void *unused) {
    gint64 first = ((const Kept *)a)->created_at, second = ((const Kept *)b)->created_at;
    return (first > second) - (first < second);
}

/* One that cannot be read now may be read later, so it goes only when its time is up. */
static void take_in(TryStore *store, const char *folder) {
    g_autoptr(Try) try = read_try(store, folder);
    g_autofree char *path = path_in(store, folder, NULL), *file = path_in(store, folder, TRY_FILE);
    struct stat status = {.st_mtime = time(NULL)};
    if (!try && stat(file, &status) != 0 && errno == ENOENT)
        folder_remove(path); /* the server ended as it made this */
    else
        keep(store, folder,
             try ? try->job : &(Job){.state = JOB_FAILED, .created_at = status.st_mtime});
}

TryStore *try_store_open(const char *home, TryLimits limits) {
    TryStore *store = g_new0(TryStore, 1);
    *store = (TryStore){g_strdup(home), limits,
                        .unwritten = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                           (GDestroyNotify)g_bytes_unref)};
    g_autofree char *top = path_in(store, NULL, NULL);
    g_autoptr(GPtrArray) folders = folder_list(top, NULL);
    for (guint i = 0; folders && i < folders->len; i++) {
        const char *name = folders->pdata[i];
        if (strspn(name, "0123456789abcdef") == FOLDER_DIGITS && !name[FOLDER_DIGITS])
            take_in(store, name);
    }
    g_queue_sort(&store->kept, compare_ages, NULL);
    g_queue_sort(&store->open, compare_ages, NULL);
    try_store_sweep(store);
    return store;
}

void try_store_free(TryStore *store) {
    g_queue_clear(&store->open);
    g_queue_clear_full(&store->kept, free_kept);
    g_hash_table_unref(store->unwritten);
    g_free(store->home);
    g_free(store);
}

/* Erasing a bot removes the folders of the tries that fight it, perhaps from another process. So
 * this never creates a folder. It does not sync, which would make the ledger's writers wait. */
static bool write_bytes(const TryStore *store, const Try *try, const char *name, const void *data,
                        gsize size, GError **error) {
    g_autofree char *path = path_of(store, try, name);
    g_autofree char *partial = g_strconcat(path, ".part", NULL);
    return (g_file_set_contents_full(partial, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                     NULL) &&
            rename(partial, path) == 0) ||
           fail_errno(error, FAILURE_HOST, "cannot write the %s %s",
                      g_str_has_suffix(name, ".gz") ? "replay" : "file", path);
}

static bool write_file(const TryStore *store, const Try *try, const char *name, const char *text,
                       GError **error) {
    return write_bytes(store, try, name, text, strlen(text), error);
}

static char *new_id(const char *start) {
    g_autofree char *end = ledger_new_id(TRY_ID_DIGITS - FOLDER_DIGITS);
    return g_strconcat(start, end, NULL);
}

static int compare_with_id(const void *kept, const void *id) {
    return strcmp(((const Kept *)kept)->open_id, id);
}

/* Of another address's tries, only those that can be played at once are in its way. */
static int count_ahead(TryStore *store, const char *id) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->mutex);
    const GList *own = g_queue_find_custom(&store->open, id, compare_with_id);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    int ahead = 0;
    for (const GList *link = own ? own->prev : NULL; link; link = link->prev) {
        char *address = ((Kept *)link->data)->address;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, address)) + 1;
        g_hash_table_insert(counts, address, GINT_TO_POINTER(count));
        ahead += count <= TRIES_OF_AN_ADDRESS || g_str_equal(address, ((Kept *)own->data)->address);
    }
    return ahead;
}

bool try_store_add(TryStore *store, Try *try, const char *answer, GError **error) {
    g_autofree char *start = ledger_new_id(FOLDER_DIGITS);
    try->job->id = new_id(start);
    try->job->created_at = time(NULL);
    g_autofree char *folder = folder_of(try->job->id), *path = path_of(store, try, NULL);
    g_autofree char *text = try_to_text(try);
    g_mkdir_with_parents(path, 0700);
    if (!write_file(store, try, ANSWER_FILE, answer, error) ||
        !write_file(store, try, TRY_FILE, text, error)) {
        folder_remove(path);
        return false;
    }
    keep(store, folder, try->job);
    try->job->ahead = count_ahead(store, try->job->id);
    return true;
}

char *try_store_answer(const TryStore *store, const Try *try, GError **error) {
    g_autofree char *path = path_of(store, try, ANSWER_FILE);
    char *answer = NULL;
    g_file_get_contents(path, &answer, NULL, error);
    return answer;
}

bool try_store_is_open(TryStore *store, const char *id) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->mutex);
    return g_queue_find_custom(&store->open, id, compare_with_id);
}

void try_store_close(TryStore *store, const char *id) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->mutex);
    GList *link = g_queue_find_custom(&store->open, id, compare_with_id);
    if (!link)
        return;
    Kept *kept = link->data;
    g_autofree char *answer = path_in(store, kept->folder, ANSWER_FILE);
    unlink(answer);
    g_queue_delete_link(&store->open, link);
    g_clear_pointer(&kept->open_id, g_free);
    weigh(store, kept);
}

/* If it cannot be written it is held in memory, so that its player still sees how it ended. */
bool try_store_save(TryStore *store, const Try *try, GError **error) {
    g_autofree char *folder = folder_of(try->job->id), *text = try_to_text(try);
    bool written = write_file(store, try, TRY_FILE, text, error);
    g_autofree char *path = path_of(store, try, NULL);
    g_mutex_lock(&store->mutex);
    if (written || access(path, F_OK) != 0)
        g_hash_table_remove(store->unwritten, folder);
    else
        g_hash_table_insert(store->unwritten, g_strdup(folder), g_bytes_new(text, strlen(text)));
    g_mutex_unlock(&store->mutex);
    if (!job_is_open(try->job))
        try_store_close(store, try->job->id);
    return written;
}

MatchRecord *try_store_match(const TryStore *store, const Try *try, PlayedMatch *match,
                             GError **error) {
    g_autofree char *folder = folder_of(try->job->id);
    g_autoptr(GBytes) content = replay_to_gzip(match->replay);
    match->id = new_id(folder);
    match->replay_path = replay_of(match->id);
    match->replay_bytes = (gint64)g_bytes_get_size(content);
    return write_bytes(store, try, strrchr(match->replay_path, '/') + 1,
                       g_bytes_get_data(content, NULL), g_bytes_get_size(content), error)
               ? match_record_new(match, KIND_TRY)
               : NULL;
}

GPtrArray *try_store_open_jobs(TryStore *store) {
    GPtrArray *jobs = g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->mutex);
    for (const GList *link = store->open.head; link; link = link->next) {
        const Kept *kept = link->data;
        Job job = {g_strdup(kept->open_id), JOB_TRY, g_strdup(kept->address)};
        g_ptr_array_add(jobs, g_memdup2(&job, sizeof job));
    }
    return jobs;
}

static GList *oldest_ended(const TryStore *store) {
    GList *oldest = store->kept.head;
    while (oldest && ((Kept *)oldest->data)->open_id)
        oldest = oldest->next;
    return oldest;
}

/* The newest stays, so that its player sees it however small the disk's limit. */
static GList *oldest_of_greediest(const TryStore *store) {
    g_autoptr(GHashTable) held = g_hash_table_new(g_str_hash, g_str_equal);
    GList *chosen = NULL;
    gsize most = 0;
    for (GList *link = store->kept.tail; link; link = link->prev) {
        const Kept *kept = link->data;
        gsize bytes =
            GPOINTER_TO_SIZE(g_hash_table_lookup(held, kept->address)) + (gsize)kept->bytes;
        g_hash_table_insert(held, kept->address, GSIZE_TO_POINTER(bytes));
        if (link->next && !kept->open_id && bytes >= most) {
            chosen = link;
            most = bytes;
        }
    }
    return chosen;
}

static Kept *take_surplus(TryStore *store) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->mutex);
    GList *link = oldest_ended(store);
    if (link && (double)(time(NULL) - ((Kept *)link->data)->created_at) <= store->limits.seconds)
        link = (double)store->bytes > store->limits.bytes ? oldest_of_greediest(store) : NULL;
    if (!link)
        return NULL;
    Kept *kept = link->data;
    g_queue_delete_link(&store->kept, link);
    g_hash_table_remove(store->unwritten, kept->folder);
    store->bytes -= kept->bytes;
    return kept;
}

void try_store_sweep(TryStore *store) {
    for (Kept *kept; (kept = take_surplus(store)); free_kept(kept)) {
        g_autofree char *path = path_in(store, kept->folder, NULL);
        folder_remove(path);
    }
}

static void show_match(Ledger *ledger, const TryMatch *match) {
    MatchRecord *record = match->record;
    MatchSide *own = &record->sides[match->side];
    g_free(record->replay);
    record->replay = replay_of(record->id);
    own->shown = identity_copy(&own->who);
    ledger_show_side(ledger, &record->sides[1 - match->side]);
}

Try *try_store_find(TryStore *store, Ledger *ledger, const char *id) {
    g_autofree char *folder = folder_of(id);
    g_autoptr(Try) try = read_try(store, folder);
    if (!try || !g_str_equal(try->job->id, id))
        return NULL;
    for (guint i = 0; i < try->matches->len; i++)
        show_match(ledger, try_match(try, i));
    try->job->ahead = count_ahead(store, id);
    return g_steal_pointer(&try);
}

MatchRecord *try_store_find_match(TryStore *store, Ledger *ledger, const char *id) {
    g_autofree char *folder = is_try_id(id) ? g_strndup(id, FOLDER_DIGITS) : NULL;
    g_autoptr(Try) try = folder ? read_try(store, folder) : NULL;
    for (guint i = 0; try && i < try->matches->len; i++) {
        TryMatch *match = &g_array_index(try->matches, TryMatch, i);
        if (!g_str_equal(match->record->id, id))
            continue;
        show_match(ledger, match);
        return g_steal_pointer(&match->record);
    }
    return NULL;
}
static bool names_any(const char *folder, const GPtrArray *words) {
    g_autofree char *path = g_build_filename(folder, TRY_FILE, NULL);
    g_autoptr(GBytes) text = file_read(path, REPLAY_MOST_BYTES, NULL);
    for (guint i = 0; text && i < words->len; i++)
        if (strstr(g_bytes_get_data(text, NULL), words->pdata[i]))
            return true;
    return false;
}

int tries_remove_naming(const char *home, const GPtrArray *words) {
    g_autofree char *root = g_build_filename(home, "tries", NULL);
    g_autoptr(GPtrArray) names = folder_list(root, NULL);
    int removed = 0;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *folder = g_build_filename(root, names->pdata[i], NULL);
        if (!names_any(folder, words))
            continue;
        /* It is moved first, so that a running try cannot add a file while the others are removed.
         */
        g_autofree char *moved = g_strconcat(folder, ".erased", NULL);
        folder_remove(rename(folder, moved) == 0 ? moved : folder);
        removed++;
    }
    return removed;
}
