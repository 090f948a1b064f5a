/* botarena-worker native|landlock|gvisor|container MOST_LANDLOCK_ABI [MODULE...]
 *
 * This folder holds the only program that runs bots. In `container` mode, the program is a single
 * worker, which a container runtime starts. In the other modes, it is a fork server. It receives
 * none of the user's environment variables. */
#include "worker/fork_server.h"
#include "worker/interpreter.h"
#include "worker/play.h"
#include "worker/syscalls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("botarena-worker is started by botarena, not by hand\n", stderr);
        return 2;
    }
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
