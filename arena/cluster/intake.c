#include "intake.h"

#include "ledger/archive.h"
#include "ledger/erase.h"
#include "results.h"
#include "support/files.h"

#include <errno.h>

/* Enough that the threads have work while the reader waits for the disk. */
enum { MOST_LINES_AHEAD = 256, MOST_BYTES_AHEAD = 8 << 20 };

struct Intake {
    const Shard *shard;
    const char *home;
    bool *known; /* for each plan: the threads cannot ask the ledger */
    FILE *file;  /* NULL once it is read */
    GString *text;
    int lines_read, read_errno;
    GQueue ahead; /* of ResultLine */
    gsize bytes_ahead;
    GThreadPool *pool;
    GMutex mutex;
    GCond checked;
};

void result_line_free(ResultLine *line) {
    g_clear_pointer(&line->match, played_match_free);
    g_clear_error(&line->rejection);
    g_clear_error(&line->failure);
    g_free(line->text);
    g_free(line);
}

static void check_line(void *data, void *context) {
    ResultLine *line = data;
    Intake *intake = context;
    PlayedMatch *match = line->match = result_read(intake->shard, line->text, &line->rejection);
    if (match && !intake->known[match->plan.tag])
        archive_store(intake->home, match, false, &line->failure);
    if (match)
        g_clear_pointer(&match->replay, replay_free);
    g_mutex_lock(&intake->mutex);
    line->is_checked = true;
    g_cond_signal(&intake->checked);
    g_mutex_unlock(&intake->mutex);
}

Intake *intake_open(Ledger *ledger, const Shard *shard, const char *path, int threads) {
    Intake *intake = g_new(Intake, 1);
    *intake = (Intake){shard, ledger_home(ledger), g_new0(bool, shard->plans->len + 1),
                       .text = g_string_new(NULL)};
    if (!(intake->file = fopen(path, "re")) && errno != ENOENT)
        intake->read_errno = errno;
    for (guint i = 0; intake->file && i < shard->plans->len; i++) {
        const MatchPlan *plan = &g_array_index(shard->plans, MatchPlan, i);
        intake->known[i] = ledger_has_match(ledger, plan) || ledger_has_erased(ledger, plan);
    }
    g_mutex_init(&intake->mutex);
    g_cond_init(&intake->checked);
    intake->pool = g_thread_pool_new(check_line, intake, threads, TRUE, NULL);
    return intake;
}

void intake_free(Intake *intake) {
    g_thread_pool_free(intake->pool, TRUE, TRUE);
    g_queue_clear_full(&intake->ahead, (GDestroyNotify)result_line_free);
    g_mutex_clear(&intake->mutex);
    g_cond_clear(&intake->checked);
    g_clear_pointer(&intake->file, fclose);
    g_string_free(intake->text, TRUE);
    g_free(intake->known);
    g_free(intake);
}

static void read_line(Intake *intake) {
    GString *text = intake->text;
    /* A line with no end is where a killed task stopped. */
    if (!file_read_line(intake->file, text, LONGEST_LINE) || text->str[text->len - 1] != '\n') {
        intake->read_errno = ferror(intake->file) ? errno : 0;
        g_clear_pointer(&intake->file, fclose);
        return;
    }
    ResultLine *line = g_new(ResultLine, 1);
    *line = (ResultLine){++intake->lines_read, .text = g_strdup(text->str), .size = text->len};
    intake->bytes_ahead += line->size;
    g_queue_push_tail(&intake->ahead, line);
    g_thread_pool_push(intake->pool, line, NULL);
}

ResultLine *intake_next(Intake *intake) {
    while (intake->file && intake->ahead.length < MOST_LINES_AHEAD &&
           intake->bytes_ahead < MOST_BYTES_AHEAD)
        read_line(intake);
    ResultLine *line = g_queue_pop_head(&intake->ahead);
    if (!line)
        return NULL;
    intake->bytes_ahead -= line->size;
    g_mutex_lock(&intake->mutex);
    while (!line->is_checked)
        g_cond_wait(&intake->checked, &intake->mutex);
    g_mutex_unlock(&intake->mutex);
    g_clear_pointer(&line->text, g_free);
    return line;
}

bool intake_check_read(const Intake *intake, const char *path, GError **error) {
    errno = intake->read_errno;
    return errno == 0 || fail_errno(error, FAILURE_HOST, "cannot read %s", path);
}

bool intake_overflowed(const Intake *intake) {
    return intake->text->len == LONGEST_LINE;
}
