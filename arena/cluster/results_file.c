#include "results_file.h"

#include "results.h"
#include "support/files.h"
#include "support/text.h"

#include <errno.h>

/* Lines are read in batches. Each batch is recorded in one transaction, while other threads verify
 * the next batch. */
enum { MOST_LINES_A_BATCH = 500, MOST_BYTES_A_BATCH = 8 << 20 };

typedef struct {
    int number;
    char *text;
    PlayedMatch *match; /* NULL if the line is rejected, or repeats a result */
    GError *rejection;
    GError *failure; /* set if `work->digest` failed on the match */
} Line;

typedef struct {
    Shard *shard;
    const char *path;
    const Work *work;
    int threads;
    FILE *file;    /* NULL once the whole file has been read */
    GString *text; /* the line that was read last */
    int lines_read, read_errno;
    gint64 rejected;
} Reader;

typedef struct {
    GPtrArray *lines;
    GThreadPool *pool;
} LineBatch;

static void free_line(void *data) {
    Line *line = data;
    g_clear_pointer(&line->match, played_match_free);
    g_clear_error(&line->rejection);
    g_clear_error(&line->failure);
    g_free(line);
}

static void verify_line(void *data, void *context) {
    Line *line = data;
    const Reader *reader = context;
    line->match = result_read(reader->shard, line->text, &line->rejection);
    g_clear_pointer(&line->text, g_free);
    if (line->match)
        reader->work->digest(reader->work->context, line->match, &line->failure);
}

/* Reads the next line, or returns false at the end of the file. A last line with no newline is
 * ignored, because its task was killed while writing it. */
static bool read_line(Reader *reader) {
    GString *text = reader->text;
    if (file_read_line(reader->file, text, LONGEST_LINE) && text->str[text->len - 1] == '\n')
        return true;
    reader->read_errno = ferror(reader->file) ? errno : 0;
    g_clear_pointer(&reader->file, fclose);
    return false;
}

static LineBatch start_batch(Reader *reader) {
    LineBatch batch = {.lines = g_ptr_array_new_with_free_func(free_line),
                       .pool = g_thread_pool_new(verify_line, reader, reader->threads, TRUE, NULL)};
    for (gsize bytes = 0; reader->file && batch.lines->len < MOST_LINES_A_BATCH &&
                          bytes < MOST_BYTES_A_BATCH && read_line(reader);
         bytes += reader->text->len) {
        Line *line = g_new(Line, 1);
        *line = (Line){.number = ++reader->lines_read, .text = g_strdup(reader->text->str)};
        g_ptr_array_add(batch.lines, line);
        g_thread_pool_push(batch.pool, line, NULL);
    }
    return batch;
}

static GPtrArray *finish_batch(LineBatch batch) {
    g_thread_pool_free(batch.pool, FALSE, TRUE);
    return batch.lines;
}

static bool collect_lines(Reader *reader, GPtrArray *lines, Merged *merged, GError **error) {
    g_autoptr(GPtrArray) matches = played_matches_new();
    for (guint i = 0; i < lines->len; i++) {
        Line *line = lines->pdata[i];
        if (line->failure) {
            g_propagate_error(error, g_steal_pointer(&line->failure));
            return false;
        }
        if (line->match)
            g_ptr_array_add(matches, g_steal_pointer(&line->match));
        else if (!line->rejection)
            merged->known++;
        else if (reader->rejected++ == 0)
            texts_add(merged->problems, "%s:%d is rejected: %s", reader->path, line->number,
                      line->rejection->message);
    }
    return matches->len == 0 || reader->work->collect(reader->work->context, matches, error);
}

static bool collect_all(Reader *reader, Merged *merged, GError **error) {
    bool sound = true;
    for (LineBatch batch = start_batch(reader);;) {
        g_autoptr(GPtrArray) lines = finish_batch(batch);
        if (!sound || lines->len == 0)
            return sound;
        batch = start_batch(reader);
        sound = collect_lines(reader, lines, merged, error);
    }
}

bool results_file_read(Shard *shard, const char *path, const Work *work, int threads,
                       Merged *merged, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {.shard = shard, .path = path, .work = work, .threads = threads, .text = text};
    if (!(reader.file = fopen(path, "re")) && errno != ENOENT)
        reader.read_errno = errno;
    bool sound = collect_all(&reader, merged, error);
    g_clear_pointer(&reader.file, fclose);
    if (text->len == LONGEST_LINE) {
        texts_add(merged->problems, "%s has a line past the limit of 64 MiB", path);
        reader.rejected++;
    }
    merged->rejected += reader.rejected;
    merged->missing += MAX(shard_unsettled(shard) - reader.rejected, 0);
    errno = reader.read_errno;
    return sound && (errno == 0 || fail_errno(error, FAILURE_HOST, "cannot read %s", path));
}
