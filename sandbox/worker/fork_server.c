#include "worker/fork_server.h"

#include "python_files.h"
#include "wire/launch.h"
#include "worker/gvisor.h"
#include "worker/interpreter.h"
#include "worker/jail.h"
#include "worker/landlock.h"
#include "worker/play.h"
#include "worker/problem.h"
#include "worker/syscalls.h"

#include <errno.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HOST = STDIN_FILENO };

static void reply_with(pid_t pid) {
    launch_send_outcome(HOST, pid, pid < 0 ? problem_text() : NULL);
}

/* Forks a throwaway child to test that a worker's namespaces and /tmp can be set up. Some hosts
 * allow the fork server's namespaces but deny a worker's. */
static pid_t start_trial(void) {
    pid_t trial = jail_fork();
    if (trial == 0)
        _exit(jail_mount_scratch() ? 0 : errno);
    step(trial > 0, "create a worker's namespaces");
    return trial;
}

static bool finish_trial(pid_t trial) {
    int status = 0;
    if (waitpid(trial, &status, 0) == trial)
        errno = WEXITSTATUS(status);
    return step(status == 0, "mount a worker's /tmp");
}

static bool prepare(const Confinement *confinement, char **preloaded) {
    static const char *const python[] = {PYTHON_STDLIB, LIBRARIES_LOADED_ON_IMPORT, NULL};
    if (!step(chdir("/") == 0, "leave the working directory"))
        return false;
    if (confinement->boundary == BOUNDARY_GVISOR)
        return gvisor_hide_system() && syscalls_prepare(true) && interpreter_start(preloaded);
    if (!jail_leave_root())
        return false;
    if (confinement->boundary == BOUNDARY_LANDLOCK)
        return (landlock_abi(confinement) > 0 || problem_set("this kernel has no Landlock")) &&
               syscalls_prepare(false) && interpreter_start(preloaded);
    pid_t trial = jail_enter(&(JailContents){.paths = python}) ? start_trial() : -1;
    return trial > 0 && syscalls_prepare(true) && interpreter_start(preloaded) &&
           finish_trial(trial);
}

static _Noreturn void become_worker(const Confinement *confinement, const int pipes[WORKER_PIPES]) {
    for (int i = 0; i < WORKER_PIPES; i++)
        dup2(pipes[i], i);
    Boundary boundary = confinement->boundary;
    play_as_worker(confinement, boundary == BOUNDARY_GVISOR
                                    ? jail_leave_root()
                                    : boundary != BOUNDARY_NATIVE || jail_mount_scratch());
}

static void start_worker(const Confinement *confinement, const int pipes[WORKER_PIPES]) {
    Boundary boundary = confinement->boundary;
    pid_t pid = boundary == BOUNDARY_NATIVE   ? jail_fork()
                : boundary == BOUNDARY_GVISOR ? gvisor_fork()
                                              : fork();
    if (pid == 0)
        become_worker(confinement, pipes);
    step(pid > 0, "fork a worker");
    for (int i = 0; i < WORKER_PIPES; i++)
        close(pipes[i]);
    reply_with(pid);
}

__attribute__((noinline)) static void end_worker(const Confinement *confinement,
                                                 const LaunchRequest *request) {
    LaunchReply reply = launch_end_child(request->pid, request->grace_ms);
    if (confinement->boundary == BOUNDARY_GVISOR && !gvisor_clear())
        snprintf(reply.problem, sizeof reply.problem, "%s", problem_text());
    launch_send_reply(HOST, &reply);
}

/* Erases what end_worker left on the stack, because the next worker inherits a copy of the stack. A
 * bot controls its exit status and peak memory, so it could use those leftover values to pass a
 * message to a later match. */
__attribute__((noinline)) static void wipe_stack(void) {
    char below[4096];
    explicit_bzero(below, sizeof below);
}

int fork_server_run(const Confinement *confinement, char **preloaded) {
    bool ready = prepare(confinement, preloaded);
    reply_with(ready ? 0 : -1);
    LaunchRequest request;
    int pipes[WORKER_PIPES];
    while (ready && launch_receive_request(HOST, &request, pipes)) {
        if (request.operation == LAUNCH_START) {
            start_worker(confinement, pipes);
        } else if (request.operation == LAUNCH_INTERRUPT) {
            kill(request.pid, INTERRUPT_SIGNAL);
        } else {
            end_worker(confinement, &request);
            wipe_stack();
        }
    }
    return ready ? 0 : 1;
}
