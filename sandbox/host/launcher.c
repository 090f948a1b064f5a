#include "host/launcher.h"

#include "support/files.h"
#include "support/helper.h"
#include "support/text.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>

/* How long the host waits for a launcher's reply. It exceeds all of the launcher's own timeouts. */
enum { PATIENCE_MS = 90000 };

struct Launcher {
    pid_t pid;
    Descriptor socket;
    bool ready;
};

Launcher *launcher_new(const char *const *argv, const char *const *environment, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_errno_null(error, FAILURE_HOST, "cannot create a socket pair");
    Launcher launcher = {.socket = ends[0]};
    Spawn spawn = {.argv = argv,
                   .environment = environment,
                   .input = ends[1],
                   .output = -1,
                   .errors = -1,
                   .own_session = true};
    bool started = helper_spawn(&spawn, &launcher.pid, error);
    descriptor_close(&ends[1]);
    if (started)
        return g_memdup2(&launcher, sizeof launcher);
    descriptor_close(&ends[0]);
    return NULL;
}

static bool fail_as_dead(GError **error) {
    return fail(error, FAILURE_HOST, "the sandbox's fork server or launcher died");
}

bool launcher_receive(Launcher *launcher, LaunchReply *reply, GError **error) {
    struct pollfd wait = {.fd = launcher->socket, .events = POLLIN, .revents = 0};
    if (TEMP_FAILURE_RETRY(poll(&wait, 1, PATIENCE_MS)) == 0) {
        kill(launcher->pid, SIGKILL);
        return fail(error, FAILURE_HOST, "the sandbox did not respond within %d s",
                    PATIENCE_MS / 1000);
    }
    if (TEMP_FAILURE_RETRY(recv(launcher->socket, reply, sizeof *reply, 0)) != sizeof *reply)
        return fail_as_dead(error);
    if (!reply->problem[0])
        return true;
    g_autofree char *problem = text_line(reply->problem, sizeof reply->problem);
    return fail(error, FAILURE_HOST, "%s", problem);
}

bool launcher_wait_ready(Launcher *launcher, GError **error) {
    LaunchReply reply;
    launcher->ready = launcher->ready || launcher_receive(launcher, &reply, error);
    return launcher->ready;
}

pid_t launcher_pid(const Launcher *launcher) {
    return launcher->pid;
}

bool launcher_send(Launcher *launcher, const LaunchRequest *request, const int *pipes,
                   GError **error) {
    return launch_send_request(launcher->socket, request, pipes) || fail_as_dead(error);
}

void launcher_free(Launcher *launcher) {
    descriptor_close(&launcher->socket);
    helper_wait(launcher->pid);
    g_free(launcher);
}
