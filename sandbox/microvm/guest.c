/* botarena-guest MOST_LANDLOCK_ABI [MODULE...]
 *
 * Process 1 of a virtual machine. It starts the fork server of the native sandbox, and is the
 * guest's end of the tunnel. When it exits, the machine ends. */
#include "microvm/guest.h"

#include "microvm/tunnel.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MODULE_IS_COMPRESSED = 4, PORT_PATIENCE_MS = 10000 };

static void require(bool done, const char *what) {
    if (!done) {
        fprintf(stderr, "the guest cannot %s: %s\n", what, strerror(errno));
        exit(1);
    }
}

/* Mounts the root, /proc and /dev. The fork server needs pivot_root to enter its jail, and that
 * call fails on the kernel's initial root. So a bind mount of that root becomes the new root. */
static void mount_all(void) {
    require(mount("/", "/tmp", NULL, MS_BIND, NULL) == 0 && chdir("/tmp") == 0 &&
                mount(".", "/", NULL, MS_MOVE, NULL) == 0 && chroot(".") == 0,
            "mount its root");
    require(mount("proc", "/proc", "proc", 0, NULL) == 0 &&
                mount("dev", "/dev", "devtmpfs", 0, NULL) == 0,
            "mount /proc and /dev");
}

static void load_modules(void) {
    struct dirent **names;
    int count = chdir(GUEST_MODULES) == 0 ? scandir(".", &names, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        const char *name = names[i]->d_name;
        int file = *name == '.' ? -1 : open(name, O_RDONLY | O_CLOEXEC);
        require(file < 0 || syscall(SYS_finit_module, file, "",
                                    strstr(name, ".ko.") ? MODULE_IS_COMPRESSED : 0) == 0,
                "load a module");
    }
}

/* Opens the virtio port to the host, retrying until it is writable. The port appears a moment after
 * its driver loads, and reports a hangup until the host has connected. */
static int open_port(void) {
    struct pollfd port = {.fd = -1, .events = POLLOUT, .revents = 0};
    for (int waited_ms = 0; poll(&port, 1, 0) <= 0 || port.revents != POLLOUT; waited_ms++) {
        require(waited_ms < PORT_PATIENCE_MS, "open its virtio port");
        if (port.fd < 0)
            port.fd = open("/dev/vport0p" GUEST_PORT_NUMBER, O_RDWR | O_CLOEXEC);
        poll(NULL, 0, 1);
    }
    return port.fd;
}

static int start_fork_server(int argc, char **argv) {
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0,
            "create a socket pair");
    pid_t server = fork();
    require(server >= 0, "fork");
    if (server == 0) {
        char *words[argc + 2];
        words[0] = GUEST_WORKER;
        words[1] = "native";
        memcpy(words + 2, argv + 1, (size_t)argc * sizeof *argv);
        dup2(ends[1], STDIN_FILENO);
        execve(words[0], words, (char *[]){NULL});
        require(false, "start the fork server");
    }
    close(ends[1]);
    return ends[0];
}

int main(int argc, char **argv) {
    if (getpid() != 1) {
        fputs("botarena-guest runs in a virtual machine that botarena starts, not by hand\n",
              stderr);
        return 2;
    }
    mount_all();
    load_modules();
    int server = start_fork_server(argc, argv);
    signal(SIGPIPE, SIG_IGN);
    tunnel_run(TUNNEL_GUEST, open_port(), server);
    return 1;
}
