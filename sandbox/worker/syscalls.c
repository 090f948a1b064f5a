#include "worker/syscalls.h"

#include "worker/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

typedef enum { ALWAYS, WITH_SCRATCH, WITHOUT_SCRATCH } When;

typedef struct {
    const char *name;
    When when;
    struct scmp_arg_cmp condition; /* There is no condition if `op` is 0. */
} Permit;

#define EQUALS(index, value)                                                                       \
    { index, SCMP_CMP_EQ, value, 0 }
#define AT_MOST(index, value)                                                                      \
    { index, SCMP_CMP_LE, value, 0 }
#define LACKS(index, bits)                                                                         \
    { index, SCMP_CMP_MASKED_EQ, bits, 0 }

/* The open flags that are refused when the worker has no /tmp. Landlock alone is not enough: it
 * never restricts O_PATH, and before ABI 3 it lets a read-only open truncate a file. */
#define NOT_FOR_READING (O_ACCMODE | O_CREAT | O_TRUNC | O_PATH)

/* The system calls that a worker may make. Any other call fails with EPERM, which a bot sees as a
 * PermissionError. */
// clang-format off
static const Permit PERMITS[] = {
    /* Descriptors that the worker already has. */
    {"read"}, {"readv"}, {"pread64"}, {"write"}, {"writev"}, {"lseek"}, {"close"},
    {"dup"}, {"dup2"}, {"dup3"},
    /* No file locks: two bots could communicate by locking a file of the standard library. */
    {"fcntl", ALWAYS, EQUALS(1, F_GETFD)}, {"fcntl", ALWAYS, EQUALS(1, F_SETFD)},
    {"fcntl", ALWAYS, EQUALS(1, F_GETFL)}, {"fcntl", ALWAYS, EQUALS(1, F_DUPFD_CLOEXEC)},
    {"ioctl", ALWAYS, EQUALS(1, FIOCLEX)}, {"ioctl", ALWAYS, EQUALS(1, FIONCLEX)},
    /* Memory, within RLIMIT_AS. */
    {"brk"}, {"mmap"}, {"mremap"}, {"munmap"}, {"mprotect"},
    /* Imports. Which of the stat calls is used depends on the C library. */
    {"openat", WITH_SCRATCH}, {"openat", WITHOUT_SCRATCH, LACKS(2, NOT_FOR_READING)},
    {"newfstatat"}, {"fstat"}, {"statx"}, {"getdents64"}, {"getcwd"},
    /* The worker's own /tmp. Everything else is mounted read-only. */
    {"mkdir", WITH_SCRATCH}, {"mkdirat", WITH_SCRATCH}, {"rmdir", WITH_SCRATCH},
    {"unlink", WITH_SCRATCH}, {"unlinkat", WITH_SCRATCH}, {"rename", WITH_SCRATCH},
    {"renameat", WITH_SCRATCH}, {"renameat2", WITH_SCRATCH}, {"pwrite64", WITH_SCRATCH},
    {"ftruncate", WITH_SCRATCH}, {"fsync", WITH_SCRATCH}, {"fdatasync", WITH_SCRATCH},
    {"chdir", WITH_SCRATCH}, {"access", WITH_SCRATCH}, {"faccessat", WITH_SCRATCH},
    {"faccessat2", WITH_SCRATCH},
    /* Receiving signals, such as the interrupt. The worker cannot send signals. */
    {"rt_sigaction"}, {"rt_sigprocmask"}, {"rt_sigreturn"}, {"sigaltstack"}, {"restart_syscall"},
    {"alarm"}, {"setitimer"}, {"getitimer"},
    /* Clocks and waiting. A higher clock id would name another process's CPU clock. */
    {"clock_gettime", ALWAYS, AT_MOST(0, CLOCK_TAI)}, {"clock_getres", ALWAYS, AT_MOST(0, CLOCK_TAI)},
    {"clock_nanosleep", ALWAYS, AT_MOST(0, CLOCK_TAI)}, {"nanosleep"}, {"gettimeofday"}, {"time"},
    {"times"}, {"getrusage"}, {"poll"}, {"ppoll"}, {"select"}, {"pselect6"}, {"pause"},
    /* Private futexes only: two bots could communicate through a shared futex in a mapped
     * library. */
    {"futex", ALWAYS, EQUALS(1, FUTEX_WAIT_PRIVATE)}, {"futex", ALWAYS, EQUALS(1, FUTEX_WAKE_PRIVATE)},
    {"futex", ALWAYS, EQUALS(1, FUTEX_WAIT_BITSET_PRIVATE)},
    {"futex", ALWAYS, EQUALS(1, FUTEX_WAIT_BITSET_PRIVATE | FUTEX_CLOCK_REALTIME)},
    /* Calls that standard modules make while they are imported. */
    {"getrandom"}, {"getpid"}, {"gettid"}, {"getuid"}, {"geteuid"}, {"getgid"}, {"getegid"}, {"uname"},
    /* Exit statuses of 128 or more are refused, because container runtimes report a signal as 128
     * plus its number. A losing bot could otherwise exit with 137, seem to have been killed from
     * outside, and so void the match. */
    {"exit_group", ALWAYS, LACKS(0, 128)}, {"exit", ALWAYS, LACKS(0, 128)},
};
// clang-format on

static struct sock_filter instructions[BPF_MAXINSNS];
static struct sock_fprog program = {.filter = instructions};

static int add_permits(scmp_filter_ctx filter, bool has_scratch) {
    int status = 0;
    for (size_t i = 0; i < sizeof PERMITS / sizeof *PERMITS && status == 0; i++) {
        const Permit *permit = &PERMITS[i];
        int number = seccomp_syscall_resolve_name(permit->name);
        bool exists = number >= 0; /* newer architectures lack the older calls */
        if (exists && permit->when != (has_scratch ? WITHOUT_SCRATCH : WITH_SCRATCH))
            status = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, number,
                                            permit->condition.op != 0, &permit->condition);
    }
    return status;
}

/* Makes F_SETLK report success without taking a lock, because SQLite will not write unless it can
 * lock its file. This is safe, since the locks of a single process never conflict. SQLite's WAL
 * mode still fails, because it also asks who holds a lock. */
static int feign_locks(scmp_filter_ctx filter) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(0), SCMP_SYS(fcntl), 1,
                            SCMP_A1(SCMP_CMP_EQ, F_SETLK));
}

static int export_program(scmp_filter_ctx filter) {
    int ends[2];
    if (pipe(ends) != 0)
        return -errno;
    int status = seccomp_export_bpf(filter, ends[1]);
    close(ends[1]);
    ssize_t size = read(ends[0], instructions, sizeof instructions);
    close(ends[0]);
    program.len = (unsigned short)(size > 0 ? (size_t)size / sizeof *instructions : 0);
    return status;
}

bool syscalls_prepare(bool has_scratch) {
    /* Overrides libseccomp's feature detection, because gVisor does not advertise KILL_PROCESS.
     * gVisor treats that action as killing the thread, which is enough, since a worker has only
     * one. */
    seccomp_api_set(3);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    if (!filter)
        return problem_set("this kernel has no seccomp filters");
    int status = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    /* Compiles the filter as a binary tree instead of a list, which makes it quicker to install:
     * the kernel runs a new filter once for every system call number. */
    if (status == 0)
        status = seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, 2);
    if (status == 0)
        status = add_permits(filter, has_scratch);
    if (status == 0 && has_scratch)
        status = feign_locks(filter);
    if (status == 0)
        status = export_program(filter);
    seccomp_release(filter);
    errno = -status;
    return step(status == 0, "build the seccomp filter");
}

bool syscalls_confine(void) {
    return step(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0,
                "apply the seccomp filter");
}
