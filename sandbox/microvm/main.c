/* botarena-microvm kvm|emulated KERNEL TEMPORARY_FOLDER MOST_LANDLOCK_ABI [MODULE...]
 *
 * This folder holds the launcher that uses a QEMU virtual machine as its outer sandbox (see
 * outer/keeper.h), and the guest's init program. The native sandbox runs inside the machine. The
 * launcher itself enters QEMU's jail before it reads a byte from the guest. KERNEL may be empty, to
 * choose a kernel from /boot. */
#include "microvm/cache.h"
#include "microvm/qemu.h"
#include "microvm/tunnel.h"
#include "outer/keeper.h"

#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    MachinePlan plan;
    int stream, socket; /* The arguments for tunnel_run. */
} Machine;

static void *run_tunnel(void *data) {
    const Machine *machine = data;
    tunnel_run(TUNNEL_HOST, machine->stream, machine->socket);
    return NULL;
}

static bool build_machine(void *context, int memory_mib, int socket, pid_t *pid, GError **error) {
    Machine *machine = context;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_errno(error, FAILURE_HOST, "cannot create a socket pair");
    if (!qemu_start(&machine->plan, memory_mib, ends[1], pid, error))
        return false;
    close(ends[1]);
    machine->stream = ends[0];
    machine->socket = socket;
    g_thread_unref(g_thread_new("tunnel", run_tunnel, machine));
    return true;
}

static bool prepare(const MachinePlan *plan, const char *named_kernel, const char *temporary,
                    Descriptor *cache, GError **error) {
    g_auto(Kernel) kernel = {0};
    g_autofree char *folder = qemu_check(plan, error) && kernel_find(&kernel, named_kernel, error)
                                  ? cache_prepare(temporary, &kernel, cache, error)
                                  : NULL;
    return folder && qemu_enter_jail(plan, folder, error);
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fputs("botarena-microvm is started by botarena, not by hand\n", stderr);
        return 2;
    }
    static Machine machine; /* Static, because the tunnel's thread may still use it as we exit. */
    g_autoptr(GError) error = NULL;
    g_auto(Descriptor) cache = -1;
    machine.plan = (MachinePlan){
        .uses_kvm = g_str_equal(argv[1], "kvm"), .guest_arguments = argv + 4, .log = log_new()};
    signal(SIGPIPE, SIG_IGN);
    umask(022);
    bool ready = prepare(&machine.plan, argv[2], argv[3], &cache, &error);
    launch_send_outcome(STDIN_FILENO, 0, ready ? NULL : error->message);
    if (ready)
        keeper_serve(&(OuterPlan){.build = build_machine,
                                  .log = machine.plan.log,
                                  .meter = METER_MACHINE,
                                  .context = &machine});
    return !ready;
}
