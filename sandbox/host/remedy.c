/* Advice for the operator when a sandbox does not start. */
#include "host/kinds.h"
#include "sandbox/sandbox.h"
#include "support/helper.h"

#include <sched.h>
#include <string.h>
#include <sys/mount.h>
#include <unistd.h>

/* Returns true if a child process can create a user namespace and mount inside it. Ubuntu allows
 * the first step but denies the second. */
static bool namespaces_work(void) {
    pid_t child = fork();
    if (child == 0)
        _exit(unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0 ||
              mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0);
    return child > 0 && helper_wait(child) == 0;
}

static char *namespace_remedy(const char *before) {
    g_autofree char *profile = installed_path("share/botarena/apparmor/botarena");
    g_autofree char *quoted = g_shell_quote(profile);
    return g_strdup_printf(
        "%s%s unprivileged user namespaces. On Ubuntu: `sudo cp %s "
        "/etc/apparmor.d/ && sudo apparmor_parser -r /etc/apparmor.d/botarena`. "
        "Elsewhere, check the sysctls user.max_user_namespaces and "
        "kernel.unprivileged_userns_clone. Docker denies them by default. "
        "`--sandbox landlock` needs no user namespaces, but hides less of the host.",
        before ? before : "", before ? " If that does not help, allow" : "Allow", quoted);
}

char *sandbox_remedy(const char *choice, const char *problem) {
    if (g_str_equal(choice, "landlock"))
        return g_strdup(
            "It needs Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list.");
    const char *own = kind_named(choice)->remedy;
    bool is_container = own && !g_str_has_prefix(choice, "microvm");
    if (own && strstr(problem, NOT_INSTALLED))
        return g_strdup(own);
    if (!own || !namespaces_work())
        return namespace_remedy(is_container ? NULL : own);
    return g_strdup(is_container ? "The runtime is installed, and user namespaces work. The "
                                   "versions of the runtime in Debian 12 and 13 are known to run "
                                   "bots: try one of those versions, or another sandbox."
                                 : own);
}
