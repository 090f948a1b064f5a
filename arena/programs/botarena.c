/* This folder holds the entry points of the two executables, botarena and botarena-serve. This file
 * is botarena, which runs every command except `serve`. For `serve`, it execs botarena-serve. */
#include "cli/main.h"

#include "support/helper.h"

#include <unistd.h>

static bool serve(Invocation *invocation, GError **error) {
    g_autofree char *server = helper_path("botarena-serve");
    execv(server, invocation->argv);
    return fail_errno(error, FAILURE_HOST, "cannot start %s", server);
}

int main(int argc, char **argv) {
    return cli_main(argv, serve);
}
