#include "worker/confine.h"

#include "worker/landlock.h"
#include "worker/problem.h"
#include "worker/syscalls.h"

#include <linux/capability.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { OPEN_FILES = 64, FILE_BYTES = 8 << 20, STACK_BYTES = 8 << 20 };

/* Sets a resource limit to `most`. If the hard limit is already lower, that lower limit is used. */
static bool cap(int resource, rlim_t most) {
    struct rlimit limit = {.rlim_cur = most, .rlim_max = most};
    if (setrlimit(resource, &limit) == 0)
        return true;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_max > most)
        return false;
    limit.rlim_cur = limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

static bool cap_resources(const LimitsFrame *limits, Boundary boundary) {
    /* gVisor maps the whole stack at once, while Linux maps it as it grows. So gVisor needs extra
     * address space. */
    rlim_t address_space = limits->memory_bytes + (boundary == BOUNDARY_GVISOR ? STACK_BYTES : 0);
    /* A core limit of 1, unlike 0, also stops the kernel from running the host's core-dump
     * handler. */
    return cap(RLIMIT_AS, address_space) && cap(RLIMIT_CPU, limits->cpu_seconds) &&
           cap(RLIMIT_NOFILE, OPEN_FILES) && cap(RLIMIT_FSIZE, FILE_BYTES) &&
           cap(RLIMIT_STACK, STACK_BYTES) && cap(RLIMIT_CORE, 1) && cap(RLIMIT_MEMLOCK, 0) &&
           cap(RLIMIT_NPROC, 0);
}

static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    return syscall(SYS_capset, &header, none) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

bool confine_worker(const Confinement *confinement, const LimitsFrame *limits) {
    /* Makes the worker die with its launcher. In a container, the worker's first parent is the
     * runtime, but the launcher has adopted the worker by the time that the host sends the
     * limits. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return step(cap_resources(limits, confinement->boundary), "set resource limits") &&
           step(drop_capabilities(), "drop capabilities") && landlock_confine(confinement) &&
           syscalls_confine();
}
