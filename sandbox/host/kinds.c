#include "host/kinds.h"

#include "support/helper.h"

#include <string.h>

static void add_helper(GStrvBuilder *words, const char *helper, const char *mode) {
    g_autofree char *path = helper_path(helper);
    g_strv_builder_add_many(words, path, mode, NULL);
}

static bool fork_server(const Kind *kind, const char *name, GStrvBuilder *words, GError **error) {
    add_helper(words, "botarena-worker", kind->mode);
    return true;
}

/* Returns the launcher mode that says whether this runsc accepts --directfs, which old versions
 * reject. Finding out means running runsc, which takes as long as a short match. A botarena command
 * uses only one runsc, so the caller caches the result. */
static void *ask_for_directfs(void *runsc) {
    Filter filter = {.argv = (const char *[]){runsc, "--directfs=false", "--version", NULL},
                     .seconds = 30,
                     .most_output = 1 << 20,
                     .outlasts_stop = true};
    g_autoptr(GBytes) output = helper_filter(&filter, NULL);
    return output && filter.status == 0 ? "gvisor-with-directfs" : "gvisor";
}

static bool containers(const Kind *kind, const char *name, GStrvBuilder *words, GError **error) {
    const char *wanted = strchr(name, ':') ? strchr(name, ':') + 1 : "runsc";
    g_autofree char *runtime = g_find_program_in_path(wanted);
    if (!runtime) /* Debian installs runc outside the PATH of ordinary users and cron. */
        runtime = g_build_filename("/usr/sbin", wanted, NULL);
    if (!g_file_test(runtime, G_FILE_TEST_IS_EXECUTABLE))
        return fail(error, FAILURE_HOST, "%s" NOT_INSTALLED, wanted);
    static GOnce asked = G_ONCE_INIT;
    add_helper(words, "botarena-oci",
               g_str_equal(kind->mode, "gvisor") ? g_once(&asked, ask_for_directfs, runtime)
                                                 : kind->mode);
    g_strv_builder_add_many(words, runtime, g_get_tmp_dir(), NULL);
    return true;
}

static bool machine(const Kind *kind, const char *name, GStrvBuilder *words, GError **error) {
    const char *kernel = g_getenv("BOTARENA_KERNEL");
    add_helper(words, "botarena-microvm", kind->mode);
    g_strv_builder_add_many(words, kernel ? kernel : "", g_get_tmp_dir(), NULL);
    return true;
}

#define GVISOR_REMEDY "Install the runtime (`apt install runsc`)."
#define MACHINE_REMEDY                                                                             \
    "It needs an x86-64 host, QEMU, and a kernel in /boot that this user can read: `apt install "  \
    "qemu-system-x86 linux-image-cloud-amd64`, or name one in BOTARENA_KERNEL."

/* A sandbox name is looked up from the top, and the first matching pattern wins. */
// clang-format off
static const Kind KINDS[] = {
    {.pattern = "auto", .mode = "native", .command = fork_server, .is_standard = true},
    {.pattern = "native", .mode = "native", .command = fork_server, .is_standard = true,
     .is_examined = true},
    {.pattern = "landlock", .mode = "landlock", .command = fork_server, .is_standard = true,
     .is_examined = true, .strength = STRENGTH_WEAK},
    {.pattern = "oci:runc", .mode = "oci", .command = containers, .is_standard = true,
     .is_examined = true, .remedy = "Install the runtime (`apt install runc`)."},
    {.pattern = "gvisor", .mode = "gvisor", .command = containers, .is_standard = true,
     .is_examined = true, .service = SERVES_ONE_BOT, .strength = STRENGTH_OWN_KERNEL,
     .remedy = GVISOR_REMEDY},
    {.pattern = "microvm", .mode = "kvm", .command = machine, .is_standard = true,
     .service = SERVES_ONE_BOT, .strength = STRENGTH_OWN_KERNEL,
     .remedy = MACHINE_REMEDY " It needs KVM too: turn on virtualization in the firmware, or nested "
     "virtualization in a cloud, and add this user to the group kvm. Without KVM, choose gvisor."},
    {.pattern = "microvm:emulated", .mode = "emulated", .command = machine,
     .service = SERVES_ONE_BOT, .strength = STRENGTH_WEAK, .remedy = MACHINE_REMEDY,
     .caveat = "microvm:emulated is for tests, and is no security boundary", .slowness = 30},
    {.pattern = "oci:*runsc", .mode = "gvisor", .command = containers,
     .service = SERVES_ONE_MATCH, .strength = STRENGTH_OWN_KERNEL, .remedy = GVISOR_REMEDY},
    {.pattern = "oci:?*", .mode = "oci", .command = containers, .remedy = "Install the runtime."},
};
// clang-format on

const Kind *kind_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (g_pattern_match_simple(KINDS[i].pattern, name))
            return &KINDS[i];
    return NULL;
}

GPtrArray *sandbox_names(void) {
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (KINDS[i].is_standard)
            g_ptr_array_add(names, (char *)KINDS[i].pattern);
    return names;
}

char *sandbox_choices(void) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (!strchr(KINDS[i].pattern, ':'))
            g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", KINDS[i].pattern);
    return g_string_free(g_string_append(text, " or oci:RUNTIME"), FALSE);
}

bool sandbox_is_examined(const char *name) {
    return kind_named(name)->is_examined;
}

Launcher *kind_start_launcher(const char *name, const char *modules, GError **error) {
    const Kind *kind = kind_named(name);
    const char *most_landlock_abi = g_getenv("BOTARENA_LANDLOCK_ABI");
    g_auto(GStrv) preloaded = g_strsplit(modules, " ", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (!kind->command(kind, name, words, error))
        return NULL;
    g_strv_builder_add(words, most_landlock_abi ? most_landlock_abi : "6");
    g_strv_builder_addv(words, (const char **)preloaded);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    return launcher_new((const char *const *)argv, (const char *[]){NULL}, error);
}
