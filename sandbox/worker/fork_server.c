#include "worker/fork_server.h"

#include "wire/launch.h"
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
    LaunchReply reply = {.pid = pid};
    if (pid < 0)
        snprintf(reply.problem, sizeof reply.problem, "%s", problem_text());
    launch_send_reply(HOST, &reply);
}

/* Some hosts allow the server's namespaces and deny a worker's, so a trial child sets those up. */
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
    if (!step(chdir("/") == 0, "leave the working directory") || !confine_leave_root())
        return false;
    if (confinement->walls == WALLS_LANDLOCK)
        return (landlock_abi(confinement) > 0 || problem_set("this kernel has no Landlock")) &&
               syscalls_prepare(false) && interpreter_start(preloaded);
    pid_t trial = jail_enter() ? start_trial() : -1;
    return trial > 0 && syscalls_prepare(true) && interpreter_start(preloaded) &&
           finish_trial(trial);
}

static _Noreturn void become_worker(const Confinement *confinement, const int pipes[WORKER_PIPES]) {
    for (int i = 0; i < WORKER_PIPES; i++)
        dup2(pipes[i], i);
    play_as_worker(confinement, confinement->walls != WALLS_NATIVE || jail_mount_scratch());
}

static void start_worker(const Confinement *confinement, const int pipes[WORKER_PIPES]) {
    pid_t pid = confinement->walls == WALLS_NATIVE ? jail_fork() : fork();
    if (pid == 0)
        become_worker(confinement, pipes);
    step(pid > 0, "fork a worker");
    for (int i = 0; i < WORKER_PIPES; i++)
        close(pipes[i]);
    reply_with(pid);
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
            LaunchReply reply = launch_end_child(request.pid, request.grace_ms);
            launch_send_reply(HOST, &reply);
        }
    }
    return ready ? 0 : 1;
}
