#include "host/probe.h"

#include "support/files.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { PROC_TEXT_SIZE = 512 };

static int64_t read_clock(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

int64_t wall_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

/* The text is empty if the process is gone. */
static char *read_proc(pid_t pid, const char *name, char text[PROC_TEXT_SIZE]) {
    g_snprintf(text, PROC_TEXT_SIZE, "/proc/%d/%s", pid, name);
    g_auto(Descriptor) file = open(text, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, text, PROC_TEXT_SIZE - 1);
    text[MAX(size, 0)] = '\0';
    return text;
}

static void add_children(pid_t parent, pid_t *family, int *count) {
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", parent);
    g_autoptr(GPtrArray) threads = folder_list(tasks, NULL);
    for (guint i = 0; threads && i < threads->len; i++) {
        g_autofree char *name = g_strdup_printf("task/%s/children", (char *)threads->pdata[i]);
        char text[PROC_TEXT_SIZE], *rest = read_proc(parent, name, text);
        for (pid_t child;
             *count < PROBE_MOST_PROCESSES && (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
            family[(*count)++] = child;
    }
}

Probe probe_new(pid_t pid, bool descendants) {
    Probe probe = {.pid = pid};
    pid_t family[PROBE_MOST_PROCESSES] = {pid};
    int count = 1;
    for (int i = 0; i < count; i++) {
        /* A thread is listed as a child too, and has no process clock. */
        if (clock_getcpuclockid(family[i], &probe.clocks[probe.count]) == 0)
            probe.count++;
        if (descendants)
            add_children(family[i], family, &count);
    }
    return probe;
}

int64_t probe_cpu(const Probe *probe) {
    int64_t total = 0;
    for (int i = 0; i < probe->count; i++)
        total += read_clock(probe->clocks[i]);
    return total;
}

bool probe_asleep(const Probe *probe, int64_t *run_delay) {
    char text[PROC_TEXT_SIZE];
    /* The state follows the command's name, which may itself hold a bracket. */
    const char *name_end = strrchr(read_proc(probe->pid, "stat", text), ')');
    bool asleep = name_end && g_str_has_prefix(name_end, ") S");
    const char *second_field = strchr(read_proc(probe->pid, "schedstat", text), ' ');
    *run_delay = second_field ? g_ascii_strtoll(second_field, NULL, 10) : 0;
    return asleep;
}

int64_t probe_resident(const Probe *probe) {
    char text[PROC_TEXT_SIZE];
    const char *second_field = strchr(read_proc(probe->pid, "statm", text), ' ');
    return second_field ? g_ascii_strtoll(second_field, NULL, 10) * getpagesize() : 0;
}
