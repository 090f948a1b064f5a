/* A keeper whose guest lies, or says nothing. */
#include "outer/keeper.h"

#include "testing.h"

#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEMORY_MIB = 64, FALSE_PID = 1 };

typedef struct {
    pid_t keeper, outer;
    int socket;
} Rig;

/* The context is what it says when its worker ends, or NULL. */
static bool build_liar(void *ending, int memory_mib, int socket, pid_t *pid, GError **error) {
    if ((*pid = fork()) != 0)
        return close(socket) == 0;
    LaunchRequest request;
    int pipes[WORKER_PIPES];
    launch_send_outcome(socket, 0, NULL);
    while (launch_receive_request(socket, &request, pipes)) {
        if (request.operation == LAUNCH_START)
            launch_send_reply(socket, &(LaunchReply){FALSE_PID, METER_PROCESS});
        else if (ending)
            launch_send_reply(socket, ending);
    }
    _exit(0);
}

static LaunchReply ask(const Rig *rig, LaunchOperation operation) {
    LaunchReply reply;
    LaunchRequest request = {operation, rig->outer, 0, MEMORY_MIB};
    int pipes[] = {STDERR_FILENO, STDERR_FILENO, STDERR_FILENO};
    assert_true(
        launch_send_request(rig->socket, &request, operation == LAUNCH_START ? pipes : NULL));
    assert_int_equal(recv(rig->socket, &reply, sizeof reply, 0), sizeof reply);
    return reply;
}

static Rig start_worker(LaunchReply *ending) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
    Rig rig = {fork(), .socket = ends[0]};
    if (rig.keeper == 0) {
        dup2(ends[1], STDIN_FILENO);
        close(ends[0]);
        keeper_serve(&(OuterPlan){build_liar, log_new(), METER_MACHINE, ending});
        _exit(0);
    }
    close(ends[1]);
    LaunchReply started = ask(&rig, LAUNCH_START);
    assert_true(started.pid > FALSE_PID && started.meter == METER_MACHINE);
    rig.outer = started.pid;
    return rig;
}

/* By itself: the host has not hung up. */
static void assert_destroyed(const Rig *rig) {
    int status;
    assert_int_equal(waitpid(rig->keeper, &status, 0), rig->keeper);
    assert_int_equal(status, 0);
    assert_int_equal(kill(rig->outer, 0), -1);
    close(rig->socket);
}

TEST(a_guest_can_neither_void_a_match_nor_speak_to_the_host) {
    LaunchReply lie;
    memset(&lie, 'x', sizeof lie);
    Rig rig = start_worker(&lie);
    LaunchReply ended = ask(&rig, LAUNCH_END);
    assert_true(ended.is_last && !ended.lost);
    assert_string_equal(ended.problem, "");
    assert_true(WIFEXITED(ended.status));
    assert_in_range(ended.peak_memory_kib, 0, 2 * 1024 * MEMORY_MIB);
    assert_destroyed(&rig);
}

TEST(a_guest_that_will_not_end_its_worker_is_destroyed) {
    Rig rig = start_worker(NULL);
    LaunchReply ended = ask(&rig, LAUNCH_END);
    assert_true(ended.is_last && ended.killed && !ended.lost);
    assert_destroyed(&rig);
}
