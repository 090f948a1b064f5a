#include "host/launcher.h"

#include "support/helper.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

#define OCI_PREFIX "oci:"

/* A fork costs more with each module that the server holds, and a bot pays far more to import one
 * itself. So there is a launcher for each of these sets, started when first needed, and a bot goes
 * to the last one that has a module that its source mentions. Only its source decides, since a bot
 * can tell what is loaded, and must play the same under every command and in every sandbox. */
#define LIGHT_MODULES "math random itertools functools heapq bisect collections operator copy"
static const struct {
    const char *modules, *mentions;
} PRELOADS[] = {
    {"math", ""},
    {LIGHT_MODULES, "random functools heapq bisect collections deepcopy"},
    {LIGHT_MODULES " dataclasses typing enum re json", "dataclass typing Enum json"},
};

struct Sandbox {
    char *name;
    Launcher *launchers[G_N_ELEMENTS(PRELOADS)];
};

static bool is_container(const char *name) {
    return g_str_equal(name, "gvisor") || g_str_has_prefix(name, OCI_PREFIX);
}

static const char *runtime_of(const char *name) {
    return g_str_equal(name, "gvisor") ? "runsc" : name + strlen(OCI_PREFIX);
}

static const char *const STANDARD[] = {"auto", "native", "landlock", "gvisor", "oci:runc"};

bool sandbox_is_standard(const char *choice) {
    return text_index(choice, STANDARD, G_N_ELEMENTS(STANDARD)) >= 0;
}

bool sandbox_check_choice(const char *choice, GError **error) {
    if (sandbox_is_standard(choice) || (is_container(choice) && *runtime_of(choice)))
        return true;
    g_autofree char *suggestion = text_suggestion(choice, STANDARD, G_N_ELEMENTS(STANDARD));
    return fail(error, FAILURE_USAGE,
                "there is no sandbox '%s': choose auto, native, landlock, gvisor or oci:RUNTIME.%s",
                choice, suggestion);
}

char *sandbox_remedy(const char *choice) {
    if (g_str_equal(choice, "landlock"))
        return g_strdup(
            "It needs Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list.");
    g_autofree char *profile = installed_path("share/botarena/apparmor/botarena");
    g_autofree char *quoted = g_shell_quote(profile);
    g_autofree char *install =
        is_container(choice)
            ? g_strdup_printf("Install the runtime (`apt install %s`), and without root, allow",
                              runtime_of(choice))
            : g_strdup("Allow");
    return g_strdup_printf("%s unprivileged user namespaces. On Ubuntu: `sudo cp %s "
                           "/etc/apparmor.d/ && sudo apparmor_parser -r /etc/apparmor.d/botarena`. "
                           "Elsewhere, check the sysctls user.max_user_namespaces and "
                           "kernel.unprivileged_userns_clone. Docker denies them by default. "
                           "`--sandbox landlock` needs none, and hides less of the host.",
                           install, quoted);
}

bool sandbox_has_guest_kernel(const Sandbox *sandbox) {
    return is_container(sandbox->name) && g_str_has_suffix(runtime_of(sandbox->name), "runsc");
}

static const char *most_landlock_abi(void) {
    const char *most = g_getenv("BOTARENA_LANDLOCK_ABI");
    return most ? most : "6";
}

/* The modules follow the launcher's own arguments. */
static Launcher *start_with_modules(const char *const *arguments, const char *modules,
                                    const char *const *environment, GError **error) {
    g_auto(GStrv) names = g_strsplit(modules, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)arguments);
    g_strv_builder_addv(builder, (const char **)names);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return launcher_new((const char *const *)argv, environment, error);
}

static Launcher *start_container_driver(const Sandbox *sandbox, const char *modules,
                                        GError **error) {
    g_autofree char *driver = helper_path("botarena-oci");
    g_autofree char *runtime = g_find_program_in_path(runtime_of(sandbox->name));
    if (!runtime) /* Debian keeps runc where the PATH of users and of cron does not look. */
        runtime = g_build_filename("/usr/sbin", runtime_of(sandbox->name), NULL);
    if (!g_file_test(runtime, G_FILE_TEST_IS_EXECUTABLE)) {
        failure_set(error, FAILURE_HOST, "%s is not installed", runtime_of(sandbox->name));
        return NULL;
    }
    const char *kind = sandbox_has_guest_kernel(sandbox) ? "gvisor" : "oci";
    return start_with_modules(
        (const char *[]){driver, kind, runtime, g_get_tmp_dir(), most_landlock_abi(), NULL},
        modules, NULL, error);
}

static Launcher *start_fork_server(const Sandbox *sandbox, const char *modules, GError **error) {
    g_autofree char *worker = helper_path("botarena-worker");
    const char *walls = g_str_equal(sandbox->name, "landlock") ? "landlock" : "native";
    /* Or every worker would look up the same symbols again, each on first use. */
    return start_with_modules((const char *[]){worker, walls, most_landlock_abi(), NULL}, modules,
                              (const char *[]){"LD_BIND_NOW=1", NULL}, error);
}

static bool start_launcher(Sandbox *sandbox, int tier, GError **error) {
    if (!sandbox->launchers[tier])
        sandbox->launchers[tier] =
            (is_container(sandbox->name) ? start_container_driver : start_fork_server)(
                sandbox, PRELOADS[tier].modules, error);
    return sandbox->launchers[tier] != NULL;
}

static bool fail_to_start(const char *name, const GError *cause, GError **error) {
    g_autofree char *remedy = sandbox_remedy(name);
    return fail(error, FAILURE_HOST, "the %s sandbox does not work here: %s.\n%s", name,
                cause->message, remedy);
}

Sandbox *sandbox_open(const char *choice, GError **error) {
    if (!sandbox_check_choice(choice, error))
        return NULL;
    g_autoptr(Sandbox) sandbox = g_new0(Sandbox, 1);
    g_autoptr(GError) cause = NULL;
    sandbox->name = g_strdup(choice);
    if (start_launcher(sandbox, 0, &cause) || fail_to_start(choice, cause, error))
        return g_steal_pointer(&sandbox);
    return NULL;
}

static bool fall_back_to_landlock(Sandbox *sandbox, const GError *native, GError **error) {
    static int noticed;
    g_autofree char *native_remedy = sandbox_remedy("native");
    g_autofree char *landlock_remedy = sandbox_remedy("landlock");
    g_autoptr(GError) cause = NULL;
    g_clear_pointer(&sandbox->launchers[0], launcher_free);
    g_free(sandbox->name);
    sandbox->name = g_strdup("landlock");
    if (!start_launcher(sandbox, 0, &cause) || !launcher_wait_ready(sandbox->launchers[0], &cause))
        return fail(error, FAILURE_HOST,
                    "no sandbox works here, and bots never run without one.\nnative: %s. "
                    "%s\nlandlock: %s. %s",
                    native->message, native_remedy, cause->message, landlock_remedy);
    if (g_atomic_int_add(&noticed, 1) == 0)
        fprintf(stderr,
                "notice: using the landlock sandbox, because the native one %s. `botarena doctor` "
                "has the remedy.\n",
                native->message);
    return true;
}

bool sandbox_wait_ready(Sandbox *sandbox, GError **error) {
    g_autoptr(GError) cause = NULL;
    bool automatic = g_str_equal(sandbox->name, "auto");
    if (!start_launcher(sandbox, 0, &cause) || !launcher_wait_ready(sandbox->launchers[0], &cause))
        return automatic ? fall_back_to_landlock(sandbox, cause, error)
                         : fail_to_start(sandbox->name, cause, error);
    if (automatic) {
        g_free(sandbox->name);
        sandbox->name = g_strdup("native");
    }
    return true;
}

Launcher *sandbox_launcher(Sandbox *sandbox, const Program *program, GError **error) {
    int tier = G_N_ELEMENTS(PRELOADS) - 1;
    while (tier > 0 && !program_mentions(program, PRELOADS[tier].mentions))
        tier--;
    bool ready = sandbox_wait_ready(sandbox, error) && start_launcher(sandbox, tier, error) &&
                 launcher_wait_ready(sandbox->launchers[tier], error);
    return ready ? sandbox->launchers[tier] : NULL;
}

const char *sandbox_name(const Sandbox *sandbox) {
    return sandbox->name;
}

void sandbox_close(Sandbox *sandbox) {
    for (size_t tier = 0; tier < G_N_ELEMENTS(PRELOADS); tier++)
        g_clear_pointer(&sandbox->launchers[tier], launcher_free);
    g_free(sandbox->name);
    g_free(sandbox);
}
