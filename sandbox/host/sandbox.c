#include "host/kinds.h"
#include "host/lease.h"

#include "support/text.h"

#include <stdio.h>

/* Idle outer sandboxes cost memory: each holds a Python interpreter, and a virtual machine also
 * keeps every page that its bot has touched. */
enum { MOST_IDLE_OUTER_SANDBOXES = 4 };

/* The sets of Python modules that a fork server can preload. Preloading a module slows every fork,
 * but is far quicker than the bot importing it. So each set has its own launcher, started when
 * first needed.
 *
 * A bot gets the last set whose `mentions` has a word that appears in the bot's source. Nothing but
 * the source may affect this choice: a bot can see which modules are loaded, and it must play the
 * same under every command and in every sandbox. */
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
    bool is_ready;
    /* One launcher for each set of modules. A launcher that becomes a bot's outer sandbox is
     * removed from this array. */
    Launcher *launchers[G_N_ELEMENTS(PRELOADS)];
    GArray *idle_outer_sandboxes; /* An array of Lease, the longest idle first. */
};

bool sandbox_is_standard(const char *choice) {
    return kind_named(choice) && kind_named(choice)->is_standard;
}

Strength sandbox_strength(const char *choice) {
    return kind_named(choice) ? kind_named(choice)->strength : STRENGTH_OWN_KERNEL;
}

const char *sandbox_caveat(const char *choice) {
    return kind_named(choice)->caveat;
}

int sandbox_slowness(const char *choice) {
    return MAX(kind_named(choice)->slowness, 1);
}

bool sandbox_check_choice(const char *choice, GError **error) {
    if (kind_named(choice))
        return true;
    g_autoptr(GPtrArray) names = sandbox_names();
    g_autofree char *choices = sandbox_choices();
    g_autofree char *suggestion =
        text_suggestion(choice, (const char **)names->pdata, (int)names->len);
    return fail(error, FAILURE_USAGE, "there is no sandbox '%s': choose %s.%s", choice, choices,
                suggestion);
}

static bool start_launcher(Sandbox *sandbox, int preload, GError **error) {
    if (!sandbox->launchers[preload])
        sandbox->launchers[preload] =
            kind_start_launcher(sandbox->name, PRELOADS[preload].modules, error);
    return sandbox->launchers[preload] != NULL;
}

static bool fail_to_start(const char *name, const GError *cause, GError **error) {
    g_autofree char *remedy = sandbox_remedy(name, cause->message);
    return fail(error, FAILURE_HOST, "the %s " SAYS_SANDBOX_FAILS ": %s.\n%s", name, cause->message,
                remedy);
}

static void destroy_outer_sandbox(void *data) {
    Lease *lease = data;
    g_clear_pointer(&lease->launcher, launcher_free);
    g_clear_pointer(&lease->owner, g_free);
}

Sandbox *sandbox_open(const char *choice, GError **error) {
    static int warned;
    if (!sandbox_check_choice(choice, error))
        return NULL;
    g_autoptr(Sandbox) sandbox = g_new0(Sandbox, 1);
    g_autoptr(GError) cause = NULL;
    sandbox->name = g_strdup(choice);
    sandbox->idle_outer_sandboxes = g_array_new(FALSE, FALSE, sizeof(Lease));
    g_array_set_clear_func(sandbox->idle_outer_sandboxes, destroy_outer_sandbox);
    if (sandbox_caveat(choice) && g_atomic_int_add(&warned, 1) == 0)
        fprintf(stderr, "warning: %s\n", sandbox_caveat(choice));
    if (start_launcher(sandbox, 0, &cause) || fail_to_start(choice, cause, error))
        return g_steal_pointer(&sandbox);
    return NULL;
}

static bool fall_back_to_landlock(Sandbox *sandbox, const GError *native, GError **error) {
    static int noticed;
    g_autofree char *native_remedy = sandbox_remedy("native", native->message);
    g_autofree char *landlock_remedy = sandbox_remedy("landlock", "");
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

static bool become_ready(Sandbox *sandbox, GError **error) {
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

bool sandbox_wait_ready(Sandbox *sandbox, GError **error) {
    return sandbox->is_ready = sandbox->is_ready || become_ready(sandbox, error);
}

static Launcher *take_idle_outer_sandbox(Sandbox *sandbox, const char *owner) {
    for (guint i = 0; i < sandbox->idle_outer_sandboxes->len; i++) {
        Lease *idle = &g_array_index(sandbox->idle_outer_sandboxes, Lease, i);
        if (!g_str_equal(idle->owner, owner))
            continue;
        Launcher *outer = g_steal_pointer(&idle->launcher);
        g_array_remove_index(sandbox->idle_outer_sandboxes, i);
        return outer;
    }
    return NULL;
}

bool lease_begin(Lease *lease, Sandbox *sandbox, const Program *program, int memory_mib,
                 GError **error) {
    *lease = (Lease){.sandbox = sandbox};
    if (!sandbox_wait_ready(sandbox, error))
        return false;
    if (kind_named(sandbox->name)->service != SERVES_ANY_BOT) {
        g_autofree char *hash = program_hash(program);
        lease->owner = g_strdup_printf("%s %d", hash, memory_mib);
        lease->is_used = (lease->launcher = take_idle_outer_sandbox(sandbox, lease->owner)) != NULL;
    }
    if (lease->is_used)
        return true;
    int preload = G_N_ELEMENTS(PRELOADS) - 1;
    while (preload > 0 && !program_mentions(program, PRELOADS[preload].mentions))
        preload--;
    if (!start_launcher(sandbox, preload, error))
        return false;
    lease->launcher =
        lease->owner ? g_steal_pointer(&sandbox->launchers[preload]) : sandbox->launchers[preload];
    return launcher_wait_ready(lease->launcher, error);
}

void lease_end(Lease *lease, bool sound) {
    if (!lease->owner)
        return;
    GArray *idle = lease->sandbox->idle_outer_sandboxes;
    if (!sound || kind_named(lease->sandbox->name)->service != SERVES_ONE_BOT)
        destroy_outer_sandbox(lease);
    else if (g_array_append_vals(idle, lease, 1)->len > MOST_IDLE_OUTER_SANDBOXES)
        g_array_remove_index(idle, 0);
}

void sandbox_destroy_outer_sandboxes(Sandbox *sandbox) {
    g_array_set_size(sandbox->idle_outer_sandboxes, 0);
}

const char *sandbox_name(const Sandbox *sandbox) {
    return sandbox->name;
}

void sandbox_close(Sandbox *sandbox) {
    for (size_t preload = 0; preload < G_N_ELEMENTS(PRELOADS); preload++)
        g_clear_pointer(&sandbox->launchers[preload], launcher_free);
    g_array_unref(sandbox->idle_outer_sandboxes);
    g_free(sandbox->name);
    g_free(sandbox);
}
