#include "remote_batch.h"

#include "heartbeat.h"
#include "results.h"
#include "support/files.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SILENT_SECONDS = 30,
    ENDING_MS = 3000,
    PIPE_BYTES = 1 << 20, /* large, so that a remote can keep playing while the ledger is synced */
    MOST_NOISE_BYTES = 1 << 20,
    WORDS_KEPT = 600,
};

struct RemoteBatch {
    char **command;
    Shard *shard;
    guint played, left;
    GPid pid; /* 0 if the command was not started */
    /* This process keeps the read end of the `input` pipe open, so that writing to the pipe cannot
     * raise SIGPIPE even if the command has exited. */
    Descriptor input[2], output, errors;
    char *request;
    gsize request_size, sent;
    GString *line;  /* the part of the current output line received so far */
    GString *words; /* the latest output other than results and heartbeats, for error messages */
    gsize noise;
    gint64 greeted_at, heard_at, played_at;
    char *failure;
    bool was_cut_off;
};

/* An error message may repeat part of the command. This hides the parts that could be secrets: a
 * value after `=`, and a word that looks like a key (16 or more characters, including a digit). */
static char *without_secrets(const char *message, char *const *command) {
    enum { SHORTEST_SECRET = 4 };
    GString *text = g_string_new(message);
    g_autofree char *joined = g_strjoinv(" ", (char **)command);
    g_auto(GStrv) words = g_strsplit_set(joined, " \t\n'\"", -1);
    for (char **word = words; *word; word++) {
        const char *secret = strchr(*word, '=') ? strchr(*word, '=') + 1
                             : text_matches("^(?=.*\\d)[\\w+-]{16,}$", *word) ? *word
                                                                              : "";
        if (strlen(secret) >= SHORTEST_SECRET)
            g_string_replace(text, secret, "…", 0);
    }
    return g_string_free(text, FALSE);
}

static void give_up(RemoteBatch *batch, const char *why) {
    g_autofree char *valid = g_utf8_make_valid(batch->words->str, (gssize)batch->words->len);
    g_autofree char *said = without_secrets(valid, batch->command),
                    *cause = without_secrets(why, batch->command),
                    *words = text_line(said, WORDS_KEPT);
    if (!batch->failure)
        batch->failure =
            *words ? g_strdup_printf("%s. It said: %s", cause, words) : g_strdup(cause);
}

/* Puts the command in a new session. Its whole process group can then be killed at once, Ctrl-C
 * reaches only this process, and the command has no terminal on which to ask for a password. */
static void leave_session(void *unused) {
    setsid();
}

static bool spawn(RemoteBatch *batch, char **command, GError **error) {
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_unsetenv(environment, "BOTARENA_HOME");
    if (!g_unix_open_pipe(batch->input, FD_CLOEXEC, error) ||
        !g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)command, (const char *const *)environment,
            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, leave_session, NULL, batch->input[0],
            -1, -1, NULL, NULL, 0, &batch->pid, NULL, &batch->output, &batch->errors, error))
        return false;
    fcntl(batch->output, F_SETPIPE_SZ, PIPE_BYTES);
    return g_unix_set_fd_nonblocking(batch->input[1], TRUE, error) &&
           g_unix_set_fd_nonblocking(batch->output, TRUE, error) &&
           g_unix_set_fd_nonblocking(batch->errors, TRUE, error);
}

RemoteBatch *remote_batch_start(char **command, const char *sandbox, GArray *plans) {
    RemoteBatch *batch = g_new(RemoteBatch, 1);
    *batch = (RemoteBatch){.command = command,
                           .shard = shard_of_plans(plans, sandbox),
                           .left = plans->len,
                           .input = {-1, -1},
                           .output = -1,
                           .errors = -1,
                           .line = g_string_new(NULL),
                           .words = g_string_new(NULL)};
    batch->shard->is_remote = true;
    batch->request = shard_text(batch->shard);
    batch->request_size = strlen(batch->request);
    batch->heard_at = batch->played_at = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    if (!spawn(batch, command, &error))
        give_up(batch, error->message);
    return batch;
}

/* Ends the command's whole process group. The group's leader is reaped only after the final kill,
 * so that the group's id cannot have been reused by then. */
static void end_command(GPid pid) {
    kill(-pid, SIGTERM);
    siginfo_t ended = {0};
    for (int ms = 0;
         ms < ENDING_MS && waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         !ended.si_pid;
         ms++)
        g_usleep(1000);
    kill(-pid, SIGKILL);
    waitpid(pid, NULL, 0);
}

void remote_batch_free(RemoteBatch *batch) {
    Descriptor *ends[] = {&batch->input[0], &batch->input[1], &batch->output, &batch->errors};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        descriptor_close(ends[i]);
    if (batch->pid)
        end_command(batch->pid);
    shard_free(batch->shard);
    g_string_free(batch->line, TRUE);
    g_string_free(batch->words, TRUE);
    g_free(batch->request);
    g_free(batch->failure);
    g_free(batch);
}

void remote_batch_list_waits(const RemoteBatch *batch, struct pollfd waits[BATCH_WAITS]) {
    waits[0] = (struct pollfd){.fd = batch->input[1], .events = POLLOUT};
    waits[1] = (struct pollfd){.fd = batch->output, .events = POLLIN};
    waits[2] = (struct pollfd){.fd = batch->errors, .events = POLLIN};
}

static void send_request(RemoteBatch *batch) {
    ssize_t count = batch->input[1] < 0 ? 0
                                        : write(batch->input[1], batch->request + batch->sent,
                                                batch->request_size - batch->sent);
    if (count <= 0)
        return;
    batch->heard_at = batch->played_at = g_get_monotonic_time();
    if ((batch->sent += (gsize)count) == batch->request_size)
        descriptor_close(&batch->input[1]);
}

static void take_noise(RemoteBatch *batch, const char *bytes, gsize size) {
    GString *words = g_string_append_len(batch->words, bytes, (gssize)size);
    g_string_erase(words, 0, MAX((gssize)words->len - WORDS_KEPT, 0));
    if ((batch->noise += size) > MOST_NOISE_BYTES)
        give_up(batch, "it sent over 1 MiB of output that was not match results");
}

static void take_result(RemoteBatch *batch, const char *line, GPtrArray *matches) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PlayedMatch) match =
        batch->greeted_at ? result_read(batch->shard, line, &error) : NULL;
    if (!batch->greeted_at) {
        give_up(batch, "it has another release of botarena");
    } else if (error) {
        g_prefix_error(&error, "a result was rejected: ");
        give_up(batch, error->message);
    } else if (match) {
        batch->played++;
        batch->left--;
        batch->heard_at = batch->played_at = g_get_monotonic_time();
        g_ptr_array_add(matches, g_steal_pointer(&match));
    }
}

static void take_line(RemoteBatch *batch, GPtrArray *matches) {
    const GString *line = batch->line;
    if (g_str_has_prefix(line->str, HEARTBEAT_LINE)) {
        batch->heard_at = g_get_monotonic_time();
        batch->greeted_at = batch->greeted_at ? batch->greeted_at : batch->heard_at;
    } else if (g_str_has_prefix(line->str, RESULT_START)) {
        take_result(batch, line->str, matches);
    } else if (strspn(line->str, "\r\n") < line->len) {
        take_noise(batch, line->str, line->len);
    }
}

/* Returns the number of bytes read. Closes the pipe at end of file or on an error. */
static gsize receive(Descriptor *pipe, char *bytes) {
    ssize_t count = *pipe < 0 ? 0 : read(*pipe, bytes, PIPE_BYTES);
    if (count == 0 || (count < 0 && errno != EAGAIN))
        descriptor_close(pipe);
    return (gsize)MAX(count, 0);
}

static void take_output(RemoteBatch *batch, const char *bytes, gsize size, GPtrArray *matches) {
    for (const char *end = bytes + size; bytes < end && !batch->failure;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes)),
                   *stop = newline ? newline + 1 : end;
        g_string_append_len(batch->line, bytes, stop - bytes);
        bytes = stop;
        if (newline) {
            take_line(batch, matches);
            g_string_truncate(batch->line, 0);
        } else if (batch->line->len > LONGEST_LINE) {
            give_up(batch, "it sent a line of over 64 MiB");
        }
    }
}

/* Returns the longest time that a match can take. Both bots may take twice their time limit on
 * every call, and the match is played a second time if a bot exceeds its limit. */
static gint64 longest_match_us(const Rules *rules) {
    return (gint64)1000 * 2 * 2 * SIDES *
           (rules->load_ms + (gint64)rules->max_ticks * rules->tick_ms);
}

static void judge(RemoteBatch *batch) {
    gint64 now = g_get_monotonic_time(), patience = (gint64)SILENT_SECONDS * G_USEC_PER_SEC;
    if (batch->failure || batch->left == 0)
        return;
    /* The command's error message may arrive on stderr a moment after its stdout has closed. */
    batch->was_cut_off =
        batch->output < 0 && (batch->errors < 0 || now - batch->heard_at > patience / 10);
    if (batch->was_cut_off)
        give_up(batch, batch->greeted_at ? "the command ended before its matches had finished"
                                         : "botarena did not start there");
    else if (now - batch->heard_at > patience)
        give_up(batch, "it was silent for 30 s");
    else if (now - batch->played_at > 2 * patience + longest_match_us(&batch->shard->rules))
        give_up(batch, "it sent no result for longer than a match can take");
}

void remote_batch_attend(RemoteBatch *batch, GPtrArray *matches) {
    g_autofree char *bytes = g_malloc(PIPE_BYTES);
    send_request(batch);
    take_noise(batch, bytes, receive(&batch->errors, bytes));
    take_output(batch, bytes, receive(&batch->output, bytes), matches);
    judge(batch);
}

RemoteBatchState remote_batch_state(const RemoteBatch *batch) {
    double seconds = (double)MAX(batch->played_at - batch->greeted_at, 1) / G_USEC_PER_SEC;
    return (RemoteBatchState){.played = batch->played,
                              .left = batch->left,
                              .pace = batch->played / seconds,
                              .failure = batch->failure,
                              .was_cut_off = batch->was_cut_off};
}

GArray *remote_batch_take_back(RemoteBatch *batch, guint count) {
    GArray *plans = g_array_new(FALSE, FALSE, sizeof(MatchPlan));
    for (guint i = batch->shard->plans->len; plans->len < count && i-- > 0;)
        if (!batch->shard->is_settled[i]) {
            batch->shard->is_settled[i] = true;
            batch->left--;
            g_array_append_val(plans, g_array_index(batch->shard->plans, MatchPlan, i));
        }
    return plans;
}
