#include "microvm/qemu.h"

#include "microvm/cache.h"
#include "microvm/guest.h"
#include "support/files.h"
#include "worker/jail.h"
#include "worker/problem.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define QEMU "/usr/bin/qemu-system-x86_64"
#define KVM "/dev/kvm"
#define BOOT "/boot"

enum {
    /* Guest memory in addition to the bot's limit, for the kernel, the guest's files, /tmp, the
     * fork server and page tables. */
    GUEST_MIB = 224,
    QEMU_MIB = 1024, /* Address space for QEMU itself. */
    OPEN_FILES = 64,
    STREAM = 3,
};

#ifdef __x86_64__
#include <cpuid.h>

static const bool HOST_FITS = true;

/* Checks the processor itself, because some hosts offer KVM without hardware virtualisation. A
 * distribution's kernel never finishes booting on those hosts. */
static bool has_hardware_virtualization(void) {
    enum { INTEL_VMX = 1 << 5, AMD_SVM = 1 << 2 };
    unsigned intel = 0, amd = 0, unused;
    __get_cpuid(1, &unused, &unused, &intel, &unused);
    __get_cpuid(0x80000001, &unused, &unused, &amd, &unused);
    return (intel & INTEL_VMX) || (amd & AMD_SVM);
}

/* Measures the frequency of the CPU's time-stamp counter. An emulated guest cannot calibrate the
 * counter by itself, and would hang. */
static long counter_khz(void) {
    gint64 began = g_get_monotonic_time();
    unsigned long long first = __builtin_ia32_rdtsc();
    g_usleep(G_USEC_PER_SEC / 20);
    return (long)((__builtin_ia32_rdtsc() - first) * 1000 /
                  (guint64)(g_get_monotonic_time() - began));
}
#else
static const bool HOST_FITS = false;

static bool has_hardware_virtualization(void) {
    return false;
}

static long counter_khz(void) {
    return 0;
}
#endif

bool qemu_check(const MachinePlan *plan, GError **error) {
    if (!HOST_FITS)
        return fail(error, FAILURE_HOST, "QEMU has its microvm only for x86-64");
    if (access(QEMU, X_OK) != 0)
        return fail(error, FAILURE_HOST, "QEMU is not installed, as " QEMU);
    if (plan->uses_kvm && !has_hardware_virtualization())
        return fail(error, FAILURE_HOST,
                    "it needs KVM, and this processor offers no hardware virtualization");
    g_auto(Descriptor) kvm = plan->uses_kvm ? open(KVM, O_RDWR | O_CLOEXEC) : -1;
    return !plan->uses_kvm || kvm >= 0 ||
           fail_errno(error, FAILURE_HOST, "it needs KVM, and cannot open " KVM);
}

/* Creates a /dev/kvm that any user can open, visible only to this process and its children. The
 * process is about to switch from root to a user that cannot open the real /dev/kvm. */
static bool lend_kvm(void) {
    struct stat device;
    return step(stat(KVM, &device) == 0 && unshare(CLONE_NEWNS) == 0 &&
                    mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
                    mount("devices", "/dev", "tmpfs", MS_NOSUID | MS_NOEXEC, "size=4k,mode=755") ==
                        0 &&
                    mknod(KVM, S_IFCHR, device.st_rdev) == 0 && chmod(KVM, 0666) == 0,
                "pass " KVM " on to an unprivileged user");
}

bool qemu_enter_jail(const MachinePlan *plan, const char *folder, GError **error) {
    const char *const paths[] = {QEMU,
                                 "/lib",
                                 "/lib64",
                                 "/usr/lib",
                                 "/usr/share/qemu",
                                 "/usr/share/seabios",
                                 plan->uses_kvm ? KVM : NULL,
                                 NULL};
    return (step(chdir(folder) == 0, "enter the guest's folder") &&
            (!plan->uses_kvm || geteuid() != 0 || lend_kvm()) && jail_leave_root() &&
            jail_enter(&(JailContents){
                .paths = paths, .place_of_working_folder = BOOT, .has_devices = plan->uses_kvm})) ||
           fail(error, FAILURE_HOST, "%s", problem_text());
}

static char *kernel_arguments(const MachinePlan *plan) {
    g_autofree char *clock =
        plan->uses_kvm ? g_strdup("") : g_strdup_printf("tsc_early_khz=%ld", counter_khz());
    g_autofree char *for_guest = g_strjoinv(" ", plan->guest_arguments);
    return g_strdup_printf(
        "console=ttyS0 loglevel=1 panic=-1 reboot=t pci=off edd=off no_timer_check tsc=reliable "
        "random.trust_cpu=on cryptomgr.notests transparent_hugepage=never %s -- %s",
        clock, for_guest);
}

/* Returns QEMU's command line. The machine's only devices are a clock, a console for errors, and
 * the tunnel's port. */
static char **command_for(const MachinePlan *plan, int memory_mib) {
    g_autofree char *memory = g_strdup_printf("%dM", memory_mib);
    g_autofree char *stream = g_strdup_printf("socket,id=tunnel,fd=%d", STREAM);
    g_autofree char *arguments = kernel_arguments(plan);
    char kernel[] = BOOT "/" CACHED_KERNEL, files[] = BOOT "/" CACHED_FILES;
    char port[] = "virtserialport,chardev=tunnel,nr=" GUEST_PORT_NUMBER;
    // clang-format off
    return g_strdupv((char *[]){QEMU,
        "-machine", "microvm,rtc=on", "-m", memory, "-cpu", "max",
        "-accel", plan->uses_kvm ? "kvm" : "tcg,tb-size=128",
        "-nodefaults", "-no-user-config", "-no-reboot", "-display", "none", "-nic", "none",
        "-sandbox", "on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny",
"-kernel", kernel, "-initrd", files, "-append", arguments,
        "-serial", "stdio", "-chardev", stream, "-device", "virtio-serial-device,max_ports=2",
        "-device", port,
        NULL});
    // clang-format on
}

static bool limit(int resource, rlim_t most) {
    return setrlimit(resource, &(struct rlimit){most, most}) == 0;
}

/* Executes QEMU, which drops the capabilities that this process has in the jail. SIGTERM, SIGINT
 * and SIGHUP are blocked, because QEMU would exit on them in a way that looks like a bot's crash.
 * That leaves SIGKILL, which a guest cannot fake, to stop QEMU from outside. */
static _Noreturn void become_qemu(char **command, int memory_mib, int stream, int log) {
    int empty[2];
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGHUP);
    if (pipe(empty) == 0 && dup2(empty[0], STDIN_FILENO) >= 0 && dup2(log, STDOUT_FILENO) >= 0 &&
        dup2(log, STDERR_FILENO) >= 0 && dup2(stream, STREAM) >= 0 &&
        fcntl(STREAM, F_SETFD, 0) == 0 && close_range(STREAM + 1, ~0U, 0) == 0 &&
        sigprocmask(SIG_BLOCK, &endings, NULL) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
        limit(RLIMIT_AS, (rlim_t)(memory_mib + QEMU_MIB) << 20) &&
        limit(RLIMIT_NOFILE, OPEN_FILES) && limit(RLIMIT_CORE, 0))
        execve(command[0], command, (char *[]){"MALLOC_ARENA_MAX=1", NULL});
    perror("cannot start " QEMU);
    _exit(1);
}

bool qemu_start(const MachinePlan *plan, int memory_mib, int stream, pid_t *pid, GError **error) {
    g_auto(GStrv) command = command_for(plan, memory_mib + GUEST_MIB);
    pid_t child = jail_fork();
    if (child == 0)
        become_qemu(command, memory_mib + GUEST_MIB, stream, plan->log);
    *pid = MAX(child, 0);
    return child > 0 || fail_errno(error, FAILURE_HOST, "cannot fork for QEMU");
}
