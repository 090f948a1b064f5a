#include "outer/keeper.h"

#include "support/files.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HOST = STDIN_FILENO, START_MS = 60000, ANSWER_MS = 5000, DYING_MS = 1000, LOG_BYTES = 4096 };

typedef struct {
    const OuterPlan *plan;
    pid_t outer; /* The outer sandbox's process. 0 before it starts and after it ends. */
    Descriptor guest;
    pid_t worker; /* The worker's pid inside the outer sandbox. */
} Keeper;

int log_new(void) {
    int log = memfd_create("log", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (ftruncate(log, LOG_BYTES) != 0 || fcntl(log, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SEAL) != 0)
        descriptor_close(&log);
    return log;
}

/* Waits for a reply from the guest. Returns false on a timeout, or if the guest or the host is
 * gone. */
static bool await_guest(const Keeper *keeper, int milliseconds, LaunchReply *reply) {
    struct pollfd waits[] = {{.fd = keeper->guest, .events = POLLIN, .revents = 0},
                             {.fd = HOST, .events = POLLRDHUP, .revents = 0}};
    bool came = TEMP_FAILURE_RETRY(poll(waits, G_N_ELEMENTS(waits), milliseconds)) > 0 &&
                !waits[1].revents &&
                recv(keeper->guest, reply, sizeof *reply, MSG_DONTWAIT) == sizeof *reply;
    reply->problem[sizeof reply->problem - 1] = '\0';
    return came;
}

static bool fail_to_start(const Keeper *keeper, GError **error) {
    char log[300] = "";
    if (pread(keeper->plan->log, log, sizeof log - 1, 0) < 0)
        log[0] = '\0';
    g_autofree char *words = text_line(log, sizeof log);
    struct pollfd gone = {.fd = keeper->guest, .events = POLLRDHUP, .revents = 0};
    if (poll(&gone, 1, 0) == 0)
        return fail(error, FAILURE_HOST, "a bot's sandbox did not start within %d s%s%s",
                    START_MS / 1000, *words ? ": " : "", words);
    return fail(error, FAILURE_HOST, "a bot's sandbox ended as it started%s%s", *words ? ": " : "",
                words);
}

static bool await_success(const Keeper *keeper, int milliseconds, LaunchReply *reply,
                          GError **error) {
    if (!await_guest(keeper, milliseconds, reply))
        return fail_to_start(keeper, error);
    return !reply->problem[0] || fail(error, FAILURE_HOST, "%s", reply->problem);
}

static bool build(Keeper *keeper, int memory_mib, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_errno(error, FAILURE_HOST, "cannot create a socket pair");
    keeper->guest = ends[0];
    /* Sends time out after a second, so that a guest that stops reading cannot block the keeper. */
    setsockopt(keeper->guest, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){1},
               sizeof(struct timeval));
    return keeper->plan->build(keeper->plan->context, memory_mib, ends[1], &keeper->outer, error) &&
           await_success(keeper, START_MS, &(LaunchReply){0}, error);
}

static bool start_worker(Keeper *keeper, const LaunchRequest *request, int pipes[WORKER_PIPES]) {
    g_autoptr(GError) error = NULL;
    LaunchReply inside = {0};
    bool is_new = !keeper->outer;
    bool started =
        (!is_new || build(keeper, request->memory_mib, &error)) &&
        (launch_send_request(keeper->guest, request, pipes) || fail_to_start(keeper, &error)) &&
        await_success(keeper, is_new ? START_MS / 3 : ANSWER_MS, &inside, &error);
    for (int i = 0; i < WORKER_PIPES; i++)
        descriptor_close(&pipes[i]);
    keeper->worker = inside.pid;
    if (started)
        launch_send_reply(HOST,
                          &(LaunchReply){.pid = keeper->outer, .meter = (int)keeper->plan->meter});
    else
        launch_send_outcome(HOST, 0, error->message);
    return started;
}

/* Returns a copy of the guest's reply with only the fields that are harmless if forged. The exit
 * status is kept, because it affects only how the bot's fault is described. Fields that would void
 * the match are left clear. */
static LaunchReply believable(const LaunchReply *inside, int memory_mib) {
    int signal = WIFSIGNALED(inside->status) ? WTERMSIG(inside->status) : 0;
    return (LaunchReply){
        .status = signal > 0 && signal <= SIGSYS ? W_EXITCODE(0, signal)
                                                 : W_EXITCODE(WEXITSTATUS(inside->status), 0),
        .killed = inside->killed != 0,
        .peak_memory_kib = CLAMP(inside->peak_memory_kib, 0, (int64_t)memory_mib << 11)};
}

static bool end_worker(Keeper *keeper, LaunchRequest request, int memory_mib) {
    LaunchReply inside = {0};
    request.pid = keeper->worker;
    bool answered = launch_send_request(keeper->guest, &request, NULL) &&
                    await_guest(keeper, request.grace_ms + ANSWER_MS, &inside);
    LaunchReply reply =
        answered ? believable(&inside, memory_mib) : launch_end_child(keeper->outer, DYING_MS);
    keeper->outer = answered ? keeper->outer : 0;
    reply.is_last = !answered || inside.problem[0];
    launch_send_reply(HOST, &reply);
    return !reply.is_last;
}

void keeper_serve(const OuterPlan *plan) {
    Keeper keeper = {.plan = plan, .guest = -1};
    LaunchRequest request;
    int pipes[WORKER_PIPES], memory_mib = 0;
    for (bool sound = true; sound && launch_receive_request(HOST, &request, pipes);) {
        if (request.operation == LAUNCH_START) {
            memory_mib = request.memory_mib;
            sound = start_worker(&keeper, &request, pipes);
        } else if (request.operation == LAUNCH_INTERRUPT) {
            launch_send_request(
                keeper.guest, &(LaunchRequest){.operation = LAUNCH_INTERRUPT, .pid = keeper.worker},
                NULL);
        } else {
            sound = end_worker(&keeper, request, memory_mib);
        }
    }
    if (keeper.outer)
        launch_end_child(keeper.outer, 0);
}
