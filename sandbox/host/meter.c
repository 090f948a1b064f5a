#include "host/meter.h"

#include "support/files.h"

#include <fcntl.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { PROC_TEXT_SIZE = 512, MOST_PROCESSES = 32, OVERHEAD_DISCOUNT = 10 };

typedef struct {
    pid_t pid;
    clockid_t clock;
    bool is_overhead;
    int64_t cpu; /* The CPU time at the last reading. */
} Process;

struct Meter {
    MeterKind kind;
    pid_t pid;
    int count;
    /* Time spent waiting for a processor. `waited` is the running total, and `last_sum` is the sum
     * over the threads that existed at the last reading. */
    int64_t waited, last_sum;
    Process processes[MOST_PROCESSES];
};

static int64_t nanoseconds(struct timespec time) {
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

int64_t monotonic_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return nanoseconds(time);
}

/* Reads /proc/PID/THREAD/NAME into `text`, and returns it. The text is empty if the thread is
 * gone. */
static char *read_thread(pid_t pid, const char *thread, const char *name,
                         char text[PROC_TEXT_SIZE]) {
    g_snprintf(text, PROC_TEXT_SIZE, "/proc/%d/%s/%s", pid, thread, name);
    g_auto(Descriptor) file = open(text, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, text, PROC_TEXT_SIZE - 1);
    text[MAX(size, 0)] = '\0';
    return text;
}

static int64_t second_number(const char *text) {
    const char *space = strchr(text, ' ');
    return space ? g_ascii_strtoll(space, NULL, 10) : 0;
}

/* Returns the folder of each of the process's threads, relative to /proc/PID. */
static GPtrArray *threads_of(pid_t pid) {
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(GPtrArray) numbers = folder_list(tasks, NULL);
    GPtrArray *threads = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; numbers && i < numbers->len; i++)
        g_ptr_array_add(threads, g_strconcat("task/", numbers->pdata[i], NULL));
    return threads;
}

/* Adds a process to the meter. /proc may also list a thread as a child, and such a thread is
 * skipped because it has no process CPU clock. */
static void add_process(Meter *meter, pid_t pid, bool is_overhead) {
    Process process = {.pid = pid, .is_overhead = is_overhead};
    if (meter->count < MOST_PROCESSES && clock_getcpuclockid(pid, &process.clock) == 0)
        meter->processes[meter->count++] = process;
}

static void add_children(Meter *meter, Process parent) {
    g_autoptr(GPtrArray) threads = threads_of(parent.pid);
    for (guint i = 0; i < threads->len; i++) {
        char text[PROC_TEXT_SIZE],
            *rest = read_thread(parent.pid, threads->pdata[i], "children", text);
        for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;) {
            bool is_own = !parent.is_overhead ||
                          (meter->kind == METER_MACHINE ? child : parent.pid) == meter->pid;
            add_process(meter, child, !is_own);
        }
    }
}

/* Returns true if the search should list this process's children. Once the outer sandbox's main
 * process is found, only its descendants are searched. This skips gVisor's file server, which has
 * no children, but has so many threads that checking them takes as long as starting a worker. */
static bool may_have_children(const Meter *meter, const Process *process) {
    bool is_found = false;
    for (int i = 0; i < meter->count; i++)
        is_found |= meter->processes[i].pid == meter->pid;
    return !is_found || process->pid == meter->pid || !process->is_overhead;
}

Meter *meter_new(MeterKind kind, pid_t pid, pid_t launcher, GError **error) {
    g_autofree Meter *meter = g_new0(Meter, 1);
    meter->kind = kind;
    meter->pid = pid;
    add_process(meter, kind == METER_PROCESS ? pid : launcher, kind != METER_PROCESS);
    Process *named = NULL;
    bool has_own = false;
    for (Process *process = meter->processes; process < meter->processes + meter->count;
         process++) {
        named = process->pid == pid ? process : named;
        has_own |= !process->is_overhead;
        if (kind != METER_PROCESS && may_have_children(meter, process))
            add_children(meter, *process);
    }
    if (!named || meter->count == MOST_PROCESSES)
        return fail_null(
            error, FAILURE_HOST,
            "cannot read a worker's clock: see that /proc shows this user's processes");
    /* If no separate process runs the bot's code, the outer sandbox's main process is charged in
     * full. This happens on gVisor's KVM platform, for example. */
    named->is_overhead &= has_own;
    return g_steal_pointer(&meter);
}

typedef struct {
    int64_t own, overhead;
} Cpu;

static Cpu read_cpu(Meter *meter) {
    Cpu cpu = {0};
    for (Process *process = meter->processes; process < meter->processes + meter->count;
         process++) {
        struct timespec time;
        if (clock_gettime(process->clock, &time) == 0)
            process->cpu = MAX(process->cpu, nanoseconds(time));
        *(process->is_overhead ? &cpu.overhead : &cpu.own) += process->cpu;
    }
    return cpu;
}

static int64_t charged(Cpu cpu) {
    return cpu.own + cpu.overhead / OVERHEAD_DISCOUNT;
}

int64_t meter_cpu(Meter *meter) {
    return charged(read_cpu(meter));
}

/* Returns a thread's state letter from its stat file. The letter follows the last ')', because the
 * command name before it may also contain a ')'. */
static char state_of(pid_t pid, const char *thread) {
    char text[PROC_TEXT_SIZE];
    const char *name_end = strrchr(read_thread(pid, thread, "stat", text), ')');
    return (char)(name_end && name_end[1] ? name_end[2] : 'Z');
}

static int64_t run_delay_of(pid_t pid, const char *thread) {
    char text[PROC_TEXT_SIZE];
    return second_number(read_thread(pid, thread, "schedstat", text));
}

/* Adds every thread's run delay to `sum`, but returns false as soon as it finds a thread that is
 * awake. State 't' counts as asleep, because gVisor holds its guest's threads in a ptrace stop. */
static bool sum_if_asleep(const Meter *meter, int64_t *sum) {
    for (int i = meter->count - 1; i >= 0; i--) {
        pid_t pid = meter->processes[i].pid;
        g_autoptr(GPtrArray) threads = threads_of(pid);
        for (guint thread = 0; thread < threads->len; thread++) {
            if (!strchr("StZ", state_of(pid, threads->pdata[thread])))
                return false;
            *sum += run_delay_of(pid, threads->pdata[thread]);
        }
    }
    return true;
}

/* Takes a reading of a whole outer sandbox. Its threads are checked one at a time, so it counts as
 * asleep only if it also used no CPU time during the check. */
static void read_outer_sandbox(Meter *meter, Reading *reading) {
    Cpu before = read_cpu(meter);
    int64_t sum = 0;
    bool all_asleep = sum_if_asleep(meter, &sum);
    Cpu after = read_cpu(meter);
    reading->asleep = all_asleep && before.own == after.own && before.overhead == after.overhead;
    if (reading->asleep) {
        meter->waited += MAX(sum - meter->last_sum, 0);
        meter->last_sum = sum;
    }
    reading->cpu = charged(after);
    reading->run_delay = meter->waited + after.own + after.overhead - reading->cpu;
}

void meter_read(Meter *meter, Reading *reading) {
    if (meter->kind != METER_PROCESS) {
        read_outer_sandbox(meter, reading);
        return;
    }
    reading->asleep = state_of(meter->pid, ".") == 'S';
    reading->run_delay = run_delay_of(meter->pid, ".");
    reading->cpu = meter_cpu(meter);
}

int64_t meter_guest_kernel_mib(const Meter *meter) {
    char text[PROC_TEXT_SIZE];
    return meter->kind != METER_GUEST_KERNEL
               ? 0
               : second_number(read_thread(meter->pid, ".", "statm", text)) * getpagesize() >> 20;
}
