#include "worker/jail.h"

#include "worker/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NOBODY = 65534 };

/* Where the new root is put together. */
#define SITE "/tmp"

/* Returns true if uid 0 here is the host's real root, and not just root of a user namespace.
 * /proc/sys always belongs to the real root, so its owner appears as uid 0 only in that case. */
static bool is_root_on_host(void) {
    struct stat status;
    return stat("/proc/sys", &status) != 0 || status.st_uid == 0;
}

bool jail_leave_root(void) {
    if (getuid() != 0 && geteuid() != 0)
        return true;
    bool left = setgroups(0, NULL) == 0 && setresgid(NOBODY, NOBODY, NOBODY) == 0 &&
                setresuid(NOBODY, NOBODY, NOBODY) == 0;
    return step(left, "leave root for user 65534") || !is_root_on_host();
}

static bool write_setting(const char *path, const char *text) {
    int file = open(path, O_WRONLY);
    bool written = file >= 0 && write(file, text, strlen(text)) == (ssize_t)strlen(text);
    return file >= 0 && close(file) == 0 && written;
}

static bool map_to_nobody(const char *path, unsigned id) {
    char line[32];
    snprintf(line, sizeof line, "65534 %u 1", id);
    return write_setting(path, line);
}

static bool enter_namespaces(void) {
    uid_t user = geteuid();
    gid_t group = getegid();
    /* The process is made dumpable while it writes its id maps. Giving up root clears that flag,
     * and an undumpable process cannot write them. */
    int dumpable = prctl(PR_GET_DUMPABLE) == 1;
    return step(unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWUTS) == 0,
                "create namespaces") &&
           step(prctl(PR_SET_DUMPABLE, 1) == 0 && write_setting("/proc/self/setgroups", "deny") &&
                    map_to_nobody("/proc/self/uid_map", user) &&
                    map_to_nobody("/proc/self/gid_map", group) &&
                    prctl(PR_SET_DUMPABLE, dumpable) == 0,
                "map the user in a namespace");
}

static bool make_parents(const char *path) {
    char parent[PATH_MAX];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        if (mkdir(parent, 0755) != 0 && errno != EEXIST)
            return false;
    }
    return true;
}

static bool share(const char *path, const char *place) {
    char inside[PATH_MAX];
    snprintf(inside, sizeof inside, SITE "%s", place);
    struct stat status;
    if (stat(path, &status) != 0)
        /* A library may be missing if its Python module is not installed. */
        return errno == ENOENT;
    return make_parents(inside) &&
           (S_ISDIR(status.st_mode) ? mkdir(inside, 0755) : mknod(inside, S_IFREG | 0644, 0)) ==
               0 &&
           mount(path, inside, NULL, MS_BIND | MS_REC, NULL) == 0;
}

static bool furnish_root(const JailContents *contents) {
    umask(022);
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("root", SITE, "tmpfs", 0, "size=64k,mode=755") != 0 || mkdir(SITE "/tmp", 0755) != 0)
        return false;
    for (const char *const *path = contents->paths; *path; path++)
        if (!share(*path, *path))
            return false;
    return !contents->place_of_working_folder || share(".", contents->place_of_working_folder);
}

static bool pivot_to_root(bool has_devices) {
    struct mount_attr sealed = {.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID |
                                            (has_devices ? 0 : MOUNT_ATTR_NODEV)};
    return chdir(SITE) == 0 && syscall(SYS_pivot_root, ".", ".") == 0 &&
           umount2(".", MNT_DETACH) == 0 && chdir("/") == 0 &&
           mount_setattr(AT_FDCWD, "/", AT_RECURSIVE, &sealed, sizeof sealed) == 0;
}

bool jail_enter(const JailContents *contents) {
    static const char HOST_NAME[] = "botarena";
    if (!enter_namespaces() || !step(furnish_root(contents), "mount inside a user namespace") ||
        !step(pivot_to_root(contents->has_devices), "change to the minimal root"))
        return false;
    for (int capability = 0; prctl(PR_CAPBSET_DROP, capability) == 0;)
        capability++;
    return step(sethostname(HOST_NAME, strlen(HOST_NAME)) == 0, "hide the host's name");
}

pid_t jail_fork(void) {
    /* A raw clone leaves glibc's cached thread id stale. That is harmless, because a worker has one
     * thread and sends no signals. */
    return (pid_t)syscall(
        SYS_clone, CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWIPC | CLONE_NEWUTS | SIGCHLD, 0, 0, 0, 0);
}

bool jail_mount_scratch(void) {
    return step(mount("scratch", "/tmp", "tmpfs", MS_NOEXEC | MS_NOSUID | MS_NODEV,
                      "size=8m,nr_inodes=1024") == 0,
                "mount the worker's /tmp");
}
