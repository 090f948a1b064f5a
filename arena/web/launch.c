/* `botarena serve`, as botarena itself has it: see server/command.c. */
#include "cli/commands.h"

#include "support/helper.h"

#include <unistd.h>

bool run_serve(Invocation *invocation, GError **error) {
    g_autofree char *server = helper_path("botarena-serve");
    execv(server, invocation->argv);
    return fail_errno(error, FAILURE_HOST, "cannot start %s", server);
}
