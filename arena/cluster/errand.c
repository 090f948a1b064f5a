#include "errand.h"

#include "pulse.h"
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
    PIPE_BYTES = 1 << 20, /* a remote plays on while the ledger is synced */
    MOST_NOISE_BYTES = 1 << 20,
    WORDS_KEPT = 600,
};

struct Errand {
    char **command;
    Shard *shard;
    guint played, left;
    GPid pid; /* or 0 */
    /* The reading end of its input stays open here, so that no write can raise SIGPIPE. */
    Descriptor input[2], output, errors;
    char *request;
    gsize request_size, sent;
    GString *line;  /* as far as it has come */
    GString *words; /* the last that it said besides results */
    gsize noise;
    gint64 greeted_at, heard_at, played_at;
    char *failure;
    bool was_cut_off;
};

/* An error message may repeat part of the command. This hides the parts that could be secrets: a
 * value after `=`, and a word that is as long and as unbroken as a key. */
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

static void give_up(Errand *errand, const char *why) {
    g_autofree char *valid = g_utf8_make_valid(errand->words->str, (gssize)errand->words->len);
    g_autofree char *said = without_secrets(valid, errand->command),
                    *cause = without_secrets(why, errand->command),
                    *words = text_line(said, WORDS_KEPT);
    if (!errand->failure)
        errand->failure =
            *words ? g_strdup_printf("%s. It said: %s", cause, words) : g_strdup(cause);
}

/* Its group can then be ended as one, Ctrl-C reaches only us, and nothing can ask for a password.
 */
static void leave_session(void *unused) {
    setsid();
}

static bool spawn(Errand *errand, char **command, GError **error) {
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_unsetenv(environment, "BOTARENA_HOME");
    if (!g_unix_open_pipe(errand->input, FD_CLOEXEC, error) ||
        !g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)command, (const char *const *)environment,
            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, leave_session, NULL, errand->input[0],
            -1, -1, NULL, NULL, 0, &errand->pid, NULL, &errand->output, &errand->errors, error))
        return false;
    fcntl(errand->output, F_SETPIPE_SZ, PIPE_BYTES);
    return g_unix_set_fd_nonblocking(errand->input[1], TRUE, error) &&
           g_unix_set_fd_nonblocking(errand->output, TRUE, error) &&
           g_unix_set_fd_nonblocking(errand->errors, TRUE, error);
}

Errand *errand_start(char **command, const char *sandbox, GArray *plans) {
    Errand *errand = g_new(Errand, 1);
    *errand = (Errand){.command = command,
                       .shard = shard_of_plans(plans, sandbox),
                       .left = plans->len,
                       .input = {-1, -1},
                       .output = -1,
                       .errors = -1,
                       .line = g_string_new(NULL),
                       .words = g_string_new(NULL)};
    errand->shard->is_remote = true;
    errand->request = shard_text(errand->shard);
    errand->request_size = strlen(errand->request);
    errand->heard_at = errand->played_at = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    if (!spawn(errand, command, &error))
        give_up(errand, error->message);
    return errand;
}

/* The leader is reaped last, so that its number cannot have gone to another group. */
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

void errand_free(Errand *errand) {
    Descriptor *ends[] = {&errand->input[0], &errand->input[1], &errand->output, &errand->errors};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        descriptor_close(ends[i]);
    if (errand->pid)
        end_command(errand->pid);
    shard_free(errand->shard);
    g_string_free(errand->line, TRUE);
    g_string_free(errand->words, TRUE);
    g_free(errand->request);
    g_free(errand->failure);
    g_free(errand);
}

void errand_list_waits(const Errand *errand, struct pollfd waits[ERRAND_WAITS]) {
    waits[0] = (struct pollfd){errand->input[1], POLLOUT};
    waits[1] = (struct pollfd){errand->output, POLLIN};
    waits[2] = (struct pollfd){errand->errors, POLLIN};
}

static void send_request(Errand *errand) {
    ssize_t count = errand->input[1] < 0 ? 0
                                         : write(errand->input[1], errand->request + errand->sent,
                                                 errand->request_size - errand->sent);
    if (count <= 0)
        return;
    errand->heard_at = errand->played_at = g_get_monotonic_time();
    if ((errand->sent += (gsize)count) == errand->request_size)
        descriptor_close(&errand->input[1]);
}

static void take_noise(Errand *errand, const char *bytes, gsize size) {
    GString *words = g_string_append_len(errand->words, bytes, (gssize)size);
    g_string_erase(words, 0, MAX((gssize)words->len - WORDS_KEPT, 0));
    if ((errand->noise += size) > MOST_NOISE_BYTES)
        give_up(errand, "it sent over 1 MiB that was no result");
}

static void take_result(Errand *errand, const char *line, GPtrArray *matches) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PlayedMatch) match =
        errand->greeted_at ? result_read(errand->shard, line, &error) : NULL;
    if (!errand->greeted_at) {
        give_up(errand, "it has another release");
    } else if (error) {
        g_prefix_error(&error, "a result was rejected: ");
        give_up(errand, error->message);
    } else if (match) {
        errand->played++;
        errand->left--;
        errand->heard_at = errand->played_at = g_get_monotonic_time();
        g_ptr_array_add(matches, g_steal_pointer(&match));
    }
}

static void take_line(Errand *errand, GPtrArray *matches) {
    const GString *line = errand->line;
    if (g_str_has_prefix(line->str, PULSE_LINE)) {
        errand->heard_at = g_get_monotonic_time();
        errand->greeted_at = errand->greeted_at ? errand->greeted_at : errand->heard_at;
    } else if (g_str_has_prefix(line->str, RESULT_START)) {
        take_result(errand, line->str, matches);
    } else if (strspn(line->str, "\r\n") < line->len) {
        take_noise(errand, line->str, line->len);
    }
}

/* Gives the count, and closes the pipe at its end. */
static gsize receive(Descriptor *pipe, char *bytes) {
    ssize_t count = *pipe < 0 ? 0 : read(*pipe, bytes, PIPE_BYTES);
    if (count == 0 || (count < 0 && errno != EAGAIN))
        descriptor_close(pipe);
    return (gsize)MAX(count, 0);
}

static void take_output(Errand *errand, const char *bytes, gsize size, GPtrArray *matches) {
    for (const char *end = bytes + size; bytes < end && !errand->failure;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes)),
                   *stop = newline ? newline + 1 : end;
        g_string_append_len(errand->line, bytes, stop - bytes);
        bytes = stop;
        if (newline) {
            take_line(errand, matches);
            g_string_truncate(errand->line, 0);
        } else if (errand->line->len > LONGEST_LINE) {
            give_up(errand, "it sent a line of over 64 MiB");
        }
    }
}

/* Both bots may take twice their limit on every call, and a late match is played again. */
static gint64 longest_match_us(const Rules *rules) {
    return (gint64)1000 * 2 * 2 * SIDES *
           (rules->load_ms + (gint64)rules->max_ticks * rules->tick_ms);
}

static void judge(Errand *errand) {
    gint64 now = g_get_monotonic_time(), patience = (gint64)SILENT_SECONDS * G_USEC_PER_SEC;
    if (errand->failure || errand->left == 0)
        return;
    /* Its last words may come a moment after its output has ended. */
    errand->was_cut_off =
        errand->output < 0 && (errand->errors < 0 || now - errand->heard_at > patience / 10);
    if (errand->was_cut_off)
        give_up(errand, errand->greeted_at ? "it ended before its matches had"
                                           : "botarena did not start there");
    else if (now - errand->heard_at > patience)
        give_up(errand, "it was silent for 30 s");
    else if (now - errand->played_at > 2 * patience + longest_match_us(&errand->shard->rules))
        give_up(errand, "it sent no result for longer than a match can take");
}

void errand_attend(Errand *errand, GPtrArray *matches) {
    g_autofree char *bytes = g_malloc(PIPE_BYTES);
    send_request(errand);
    take_noise(errand, bytes, receive(&errand->errors, bytes));
    take_output(errand, bytes, receive(&errand->output, bytes), matches);
    judge(errand);
}

ErrandState errand_state(const Errand *errand) {
    double seconds = (double)MAX(errand->played_at - errand->greeted_at, 1) / G_USEC_PER_SEC;
    return (ErrandState){errand->played, errand->left, errand->played / seconds, errand->failure,
                         errand->was_cut_off};
}

GArray *errand_take_back(Errand *errand, guint count) {
    GArray *plans = g_array_new(FALSE, FALSE, sizeof(MatchPlan));
    for (guint i = errand->shard->plans->len; plans->len < count && i-- > 0;)
        if (!errand->shard->is_settled[i]) {
            errand->shard->is_settled[i] = true;
            errand->left--;
            g_array_append_val(plans, g_array_index(errand->shard->plans, MatchPlan, i));
        }
    return plans;
}
