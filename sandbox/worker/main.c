/* botarena-worker native|landlock|gvisor|container MOST_LANDLOCK_ABI [MODULE...]
 *
 * The only program that runs bots. `container` makes it one worker, for a runtime to start, and the
 * others make it a fork server. It is given nothing of the user's environment. */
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
    clearenv(); /* of the linker's settings, or the HOME that runtimes insist on */
    if (strcmp(argv[1], "container") == 0) {
        confinement.boundary = BOUNDARY_CONTAINER;
        play_as_worker(&confinement, syscalls_prepare(true) && interpreter_start(argv + 3));
    }
    confinement.boundary = strcmp(argv[1], "landlock") == 0 ? BOUNDARY_LANDLOCK
                           : strcmp(argv[1], "gvisor") == 0 ? BOUNDARY_GVISOR
                                                            : BOUNDARY_NATIVE;
    _exit(fork_server_run(&confinement, argv + 3));
}
