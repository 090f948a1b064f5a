#include "worker/landlock.h"

#include "python_files.h"
#include "worker/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A copy of the kernel's landlock_ruleset_attr as of ABI 6. The headers that we build with have an
 * older version. */
typedef struct {
    uint64_t files, network, scopes;
} Handled;

static const uint64_t READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;

int landlock_abi(const Confinement *confinement) {
    int abi = (int)syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return abi < 0                                ? 0
           : abi < confinement->most_landlock_abi ? abi
                                                  : confinement->most_landlock_abi;
}

/* Returns every access right that this Landlock ABI version can deny. Version 2 adds moving files
 * between folders, 3 truncation, 4 TCP, 5 device ioctls, and 6 signals and abstract sockets. */
static Handled everything(int abi) {
    int file_rights = 13 + (abi >= 2) + (abi >= 3) + (abi >= 5);
    return (Handled){.files = (UINT64_C(1) << file_rights) - 1,
                     .network = abi >= 4 ? 3 : 0,
                     .scopes = abi >= 6 ? 3 : 0};
}

static bool allow(int ruleset, const char *path, uint64_t access) {
    struct landlock_path_beneath_attr rule = {.allowed_access = access,
                                              .parent_fd = open(path, O_PATH)};
    if (rule.parent_fd < 0)
        /* A library may be missing if its Python module is not installed. */
        return errno == ENOENT;
    bool added = syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
    close(rule.parent_fd);
    return added;
}

static bool allow_python(int ruleset, Boundary boundary) {
    static const char *const libraries[] = {LIBRARIES_LOADED_ON_IMPORT};
    if (boundary == BOUNDARY_NATIVE)
        return allow(ruleset, "/", READ); /* the jail holds nothing else */
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
        if (!allow(ruleset, libraries[i], LANDLOCK_ACCESS_FS_READ_FILE))
            return false;
    return allow(ruleset, PYTHON_STDLIB, READ);
}

bool landlock_confine(const Confinement *confinement) {
    int abi = landlock_abi(confinement);
    bool has_scratch = confinement->boundary != BOUNDARY_LANDLOCK;
    if (abi == 0)
        return has_scratch || problem_set("this kernel has no Landlock");
    Handled handled = everything(abi);
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool confined =
        ruleset >= 0 && allow_python(ruleset, confinement->boundary) &&
        (!has_scratch || allow(ruleset, "/tmp", handled.files & ~LANDLOCK_ACCESS_FS_EXECUTE)) &&
        syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
    return step(confined, "apply Landlock") && close(ruleset) == 0;
}
