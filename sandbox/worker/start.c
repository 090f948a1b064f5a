/* botarena-worker: starts the system's Python with botarena-worker.so in place of its `main`.
 *
 * Debian optimises its `python3` program more than its shared libpython, and bots run a quarter
 * faster in it. The AppArmor profile is attached to this program, and the interpreter inherits it.
 */
#include "python_files.h"
#include "wire/launch.h"

#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("botarena-worker is started by botarena, not by hand\n", stderr);
        return 2;
    }
    /* The library's path is relative, because an absolute path might contain a space or a colon,
     * which LD_PRELOAD treats as separators. LD_BIND_NOW resolves every symbol once, so that each
     * forked worker does not have to. */
    char *environment[] = {"LD_PRELOAD=./" WORKER_LIBRARY, "LD_BIND_NOW=1", NULL};
    if (chdir(dirname(strdupa(argv[0]))) == 0 && access(WORKER_LIBRARY, R_OK) == 0)
        execve(PYTHON_PROGRAM, argv, environment);
    perror("botarena-worker cannot start " PYTHON_PROGRAM " with " WORKER_LIBRARY);
    return 1;
}
