/* botarena-worker native|landlock|gvisor|container MOST_LANDLOCK_ABI [MODULE...]
 *
 * This folder holds the only program that runs bots. In `container` mode, the program is a single
 * worker, which a container runtime starts. In the other modes, it is a fork server. It receives
 * none of the user's environment variables. */
#include "worker/fork_server.h"
#include "worker/interpreter.h"
#include "worker/play.h"
#include "worker/syscalls.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

static int run(int argc, char **argv, char **environment) {
    prctl(PR_SET_NAME, "botarena-worker");
    Confinement confinement = {.most_landlock_abi = (int)strtol(argv[2], NULL, 10)};
    clearenv(); /* Removes the linker's settings, and the HOME that container runtimes require. */
    if (strcmp(argv[1], "container") == 0) {
        confinement.boundary = BOUNDARY_CONTAINER;
        play_as_worker(&confinement, syscalls_prepare(true) && interpreter_start(argv + 3));
    }
    confinement.boundary = strcmp(argv[1], "landlock") == 0 ? BOUNDARY_LANDLOCK
                           : strcmp(argv[1], "gvisor") == 0 ? BOUNDARY_GVISOR
                                                            : BOUNDARY_NATIVE;
    _exit(fork_server_run(&confinement, argv + 3));
}

typedef int Main(int argc, char **argv, char **environment);
typedef int Start(Main *main, int argc, char **argv, void *init, void *fini, void *unload,
                  void *stack);

/* Overrides the libc function through which the python3 program calls its `main`. This version
 * calls `run` instead, so the sandbox is set up before any of Python runs. See start.c. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((visibility("default"))) int __libc_start_main(Main *main, int argc, char **argv,
                                                             void *init, void *fini, void *unload,
                                                             void *stack) {
    Start *start = (Start *)dlsym(RTLD_NEXT, "__libc_start_main");
    return start(run, argc, argv, init, fini, unload, stack);
}
