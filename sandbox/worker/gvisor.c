#include "worker/gvisor.h"

#include "worker/problem.h"

#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

bool gvisor_hide_system(void) {
    static const char *const folders[] = {"/dev", "/proc", "/sys"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        if (!step(mount("nothing", folders[i], "tmpfs", MS_RDONLY, "mode=555") == 0,
                  "hide gVisor's own files"))
            return false;
    return true;
}

pid_t gvisor_fork(void) {
    if (mount("scratch", "/tmp", "tmpfs", MS_NOEXEC | MS_NOSUID | MS_NODEV, "size=8388608") != 0)
        return -1;
    return (pid_t)syscall(SYS_clone, CLONE_NEWPID | CLONE_NEWIPC | SIGCHLD, 0, 0, 0, 0);
}

bool gvisor_clear(void) {
    return step(umount("/tmp") == 0, "remove a worker's /tmp") &&
           (waitpid(-1, NULL, WNOHANG) < 0 || problem_set("a worker left a process behind"));
}
