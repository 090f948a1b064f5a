#include "host/worker.h"

#include "core/decoder.h"

#include <string.h>
#include <sys/wait.h>

enum {
    /* A dying process closes its pipes just before it exits. A worker that is still alive after
     * this long must have closed the pipes itself. */
    DYING_MS = 1000,
    /* The host reports its own failure if one call to a bot lasts STALL_MS plus STALL_FACTOR times
     * its time limit, in wall-clock time. Such a worker is not being given a processor. */
    STALL_MS = 60000,
    STALL_FACTOR = 100,
    GUEST_KERNEL_MIB = 192,
    /* The delay before the host first checks the time of a loading bot. Most bots finish sooner,
     * which avoids the check. In an outer sandbox, a check takes as long as loading a bot. */
    FIRST_LOOK_AT_LOAD_MS = 40,
};

static void ask(Worker *worker, int tick, int limit_ms) {
    channel_flush(&worker->channel);
    int64_t now = monotonic_now();
    clock_ask(&worker->clock, now);
    worker->notes.tick = tick;
    worker->awaited = true;
    worker->interrupted = false;
    worker->deadline = limit_ms * MILLISECOND;
    int64_t wait = tick == TICK_LOAD ? FIRST_LOOK_AT_LOAD_MS * MILLISECOND : CLOCK_LOOK_INTERVAL;
    worker->next_look = now + MIN(wait, worker->deadline);
    worker->decision = (Decision){0};
}

/* Returns a CPU limit above what any legal match can use, even if every call runs to twice its time
 * limit. This is only a backstop: the Clock enforces the real limits. */
static uint64_t most_cpu_seconds(const Rules *rules) {
    return 60 + 4 *
                    ((uint64_t)rules->load_ms +
                     (uint64_t)rules->max_ticks * (uint64_t)(rules->tick_ms + 10)) /
                    1000;
}

bool worker_start(Worker *worker, Sandbox *sandbox, const WorkersPlan *plan, int side,
                  GError **error) {
    *worker = (Worker){.plan = plan,
                       .side = side,
                       .notes = {.take_note = plan->take_note,
                                 .take_mark = plan->take_mark,
                                 .context = plan->context,
                                 .side = side}};
    int ends[WORKER_PIPES] = {-1, -1, -1};
    LaunchRequest request = {.operation = LAUNCH_START, .memory_mib = plan->rules->memory_mib};
    worker->is_starting =
        channel_open(&worker->channel, ends, error) &&
        lease_begin(&worker->lease, sandbox, plan->programs[side], request.memory_mib, error) &&
        launcher_send(worker->lease.launcher, &request, ends, error);
    descriptor_close(&ends[1]);
    descriptor_close(&ends[2]);
    return worker->is_starting;
}

static bool await_start(Worker *worker, GError **error) {
    LaunchReply reply;
    worker->is_starting = false;
    if (!launcher_receive(worker->lease.launcher, &reply, error))
        return false;
    worker->pid = reply.pid;
    worker->meter_kind = (MeterKind)reply.meter;
    return true;
}

bool worker_ask_to_confine(Worker *worker, GError **error) {
    const WorkersPlan *plan = worker->plan;
    if (!await_start(worker, error))
        return false;
    LimitsFrame limits = {.memory_bytes = (uint64_t)plan->rules->memory_mib << 20,
                          .cpu_seconds = most_cpu_seconds(plan->rules)};
    channel_queue(&worker->channel, FRAME_LIMITS, &limits, sizeof limits);
    ask(worker, TICK_LOAD, STALL_MS);
    return true;
}

static void queue_program(Channel *channel, const Program *program) {
    for (guint i = 0; i < program->files->len; i++) {
        const SourceFile *file = program_file(program, i);
        gsize size, name_size = strlen(file->name) + 1;
        const void *source = g_bytes_get_data(file->content, &size);
        channel_queue_header(channel, FRAME_FILE, name_size + size);
        channel_queue_bytes(channel, file->name, name_size);
        channel_queue_bytes(channel, source, size);
    }
}

bool worker_open_meter(Worker *worker, GError **error) {
    worker->meter =
        meter_new(worker->meter_kind, worker->pid, launcher_pid(worker->lease.launcher), error);
    return worker->meter != NULL;
}

void worker_ask_to_load(Worker *worker) {
    const WorkersPlan *plan = worker->plan;
    Program *program = plan->programs[worker->side];
    GBytes *bytecode = g_atomic_pointer_get(&program->bytecode);
    queue_program(&worker->channel, program);
    if (bytecode)
        channel_queue(&worker->channel, FRAME_BYTECODE, g_bytes_get_data(bytecode, NULL),
                      g_bytes_get_size(bytecode));
    LoadFrame load = {.random_seed = plan->random_seeds[worker->side],
                      .rules = *plan->rules,
                      .wants_bytecode = !bytecode,
                      .checks = plan->checks};
    channel_queue(&worker->channel, FRAME_LOAD, &load, sizeof load);
    worker->phase = PHASE_LOADING;
    worker->may_send_bytecode = !bytecode;
    clock_answer(&worker->clock, monotonic_now(), meter_cpu(worker->meter));
    ask(worker, TICK_LOAD, plan->rules->load_ms);
}

void worker_ask_to_decide(Worker *worker, const State *state) {
    TickFrame frame = {.state = *state, .accepted = worker->decision.conduct == CONDUCT_GOOD};
    channel_queue(&worker->channel, FRAME_TICK, &frame, sizeof frame);
    worker->phase = PHASE_PLAYING;
    ask(worker, state->tick, worker->plan->rules->tick_ms);
}

static void take_prints(Worker *worker) {
    GString *printed = worker->channel.printed;
    g_autofree char *text =
        printed->len ? g_utf8_make_valid(printed->str, (gssize)printed->len) : NULL;
    g_string_truncate(printed, 0);
    notes_take_prints(&worker->notes, text ? text : "", worker->channel.printed_in_all > LOG_LIMIT);
}

/* Adds the time of this call to `usage`, along with that of earlier calls whose CPU time was not
 * read. Their separate times are unknown, so their mean serves as a lower bound for the slowest. */
static void book_time(Worker *worker) {
    Clock before = worker->clock;
    clock_answer(&worker->clock, monotonic_now(), meter_cpu(worker->meter));
    int64_t cpu = MAX(worker->clock.answered.cpu - before.answered.cpu, 0),
            slowest = MAX(worker->clock.used, cpu / (before.unread_calls + 1));
    worker->usage.cpu_us += cpu / 1000;
    worker->usage.own_us += (cpu + worker->clock.blocked) / 1000;
    if (worker->phase == PHASE_PLAYING)
        worker->usage.slowest_call_us = MAX(worker->usage.slowest_call_us, slowest / 1000);
}

/* Records the time and printed output of the current call to the bot. Call this before the worker
 * is ended, while its CPU clock can still be read. */
static void settle(Worker *worker) {
    if (worker->phase != PHASE_PLAYING ||
        !clock_answer_unread(&worker->clock, monotonic_now(), worker->deadline))
        book_time(worker);
    worker->awaited = false;
    take_prints(worker);
}

/* Returns true if the bot's source mentions setrecursionlimit, and the fault is of a kind that
 * endless recursion can cause. The host must guess, because the worker usually cannot report it. */
static bool may_be_runaway_recursion(const Worker *worker, const Note *fault) {
    return (fault->cause == CAUSE_STUCK || fault->cause == CAUSE_CRASH ||
            g_str_has_prefix(fault->text, "SystemError") ||
            g_str_has_prefix(fault->text, "MemoryError")) &&
           program_mentions(worker->plan->programs[worker->side], "setrecursionlimit");
}

static void record_fault(Worker *worker, Note fault) {
    g_autofree char *advised =
        may_be_runaway_recursion(worker, &fault)
            ? g_strconcat(fault.text,
                          ". Look for endless recursion: remove sys.setrecursionlimit, and Python "
                          "will name the line",
                          NULL)
            : NULL;
    fault.text = advised ? advised : fault.text;
    worker->spoiled_its_outer_sandbox = true;
    worker->usage.late_faults += fault.cause == CAUSE_LATE || fault.cause == CAUSE_STUCK;
    if (worker->phase == PHASE_LOADING)
        fault.cause = CAUSE_LOAD;
    worker->decision = (Decision){.conduct = cause_conduct(fault.cause)};
    notes_take(&worker->notes, fault);
}

static bool end(Worker *worker, int grace_ms, LaunchReply *reply, GError **error) {
    LaunchRequest request = {
        .operation = LAUNCH_END, .pid = worker->pid, .grace_ms = grace_ms, .memory_mib = 0};
    if (worker->clock.unread_calls > 0)
        book_time(worker);
    worker->pid = 0;
    if (!launcher_send(worker->lease.launcher, &request, NULL, error) ||
        !launcher_receive(worker->lease.launcher, reply, error))
        return false;
    worker->usage.peak_memory_kib = reply->peak_memory_kib;
    worker->spoiled_its_outer_sandbox |= reply->is_last != 0;
    return !reply->lost || fail(error, FAILURE_HOST,
                                "a worker was killed from outside, perhaps for lack of memory");
}

static bool worker_end(Worker *worker, GError **error) {
    LaunchReply reply;
    return worker->pid == 0 || end(worker, 0, &reply, error);
}

/* Also decides whether the outer sandbox can be reused. It cannot if gVisor's kernel still holds
 * much memory, because that memory would count towards the bot's limit in its next match. */
bool worker_finish(Worker *worker, GError **error) {
    if (!worker_end(worker, error))
        return false;
    worker->ended_well = !worker->spoiled_its_outer_sandbox &&
                         meter_guest_kernel_mib(worker->meter) < GUEST_KERNEL_MIB / 2;
    return true;
}

static bool fail_to_confine(Worker *worker, const char *cause, GError **error) {
    g_autofree char *printed = g_strndup(worker->channel.printed->str, 400);
    return fail(error, FAILURE_HOST, "a worker did not start: %s%s%s", cause, *printed ? ": " : "",
                g_strchomp(printed));
}

static bool dismiss(Worker *worker, Cause cause, const char *text, GError **error) {
    if (worker->phase == PHASE_CONFINING)
        return fail_to_confine(worker, text, error);
    settle(worker);
    record_fault(worker, (Note){.cause = cause, .text = text});
    return worker_end(worker, error);
}

static bool dismiss_for_junk(Worker *worker, GError **error) {
    return dismiss(worker, CAUSE_PROTOCOL, JUNK_TEXT, error);
}

static bool closed_its_pipes(const LaunchReply *reply) {
    return reply->killed ||
           (WIFEXITED(reply->status) && WEXITSTATUS(reply->status) == EXIT_PIPES_FAILED);
}

static char *describe_death(const LaunchReply *reply) {
    if (closed_its_pipes(reply))
        return g_strdup("broke the protocol: it closed a descriptor that is not the bot's to use");
    if (WIFSIGNALED(reply->status))
        return g_strdup_printf("crashed: its process died of signal %d (%s)",
                               WTERMSIG(reply->status), sigdescr_np(WTERMSIG(reply->status)));
    return g_strdup_printf("crashed: its process exited with status %d",
                           WEXITSTATUS(reply->status));
}

static bool bury(Worker *worker, GError **error) {
    LaunchReply reply;
    if (worker->phase == PHASE_CONFINING)
        return fail_to_confine(worker, "it died", error);
    settle(worker);
    if (!end(worker, DYING_MS, &reply, error))
        return false;
    g_autofree char *text = describe_death(&reply);
    record_fault(worker, (Note){.cause = closed_its_pipes(&reply) ? CAUSE_PROTOCOL : CAUSE_CRASH,
                                .text = text});
    return true;
}

static void take_answer(Worker *worker, const Frame *frame) {
    settle(worker);
    if (worker->interrupted || worker->clock.used > worker->deadline) {
        g_autofree char *text = notes_lateness(&worker->notes, worker->plan->rules, false);
        record_fault(worker, (Note){.cause = CAUSE_LATE,
                                    .where = frame->note.where,
                                    .text = text,
                                    .traceback = frame->note.traceback});
    } else if (frame->type == FRAME_FAULT) {
        record_fault(worker, frame->note);
    } else {
        worker->decision.action = frame->action;
    }
}

static void keep_bytecode(Program *program, const Frame *frame) {
    GBytes *bytecode = g_bytes_new(frame->payload, frame->payload_size);
    if (!g_atomic_pointer_compare_and_exchange(&program->bytecode, NULL, bytecode))
        g_bytes_unref(bytecode);
}

static bool is_expected(const Worker *worker, const Frame *frame) {
    bool this_tick = frame->note.tick == worker->notes.tick;
    switch (frame->type) {
    case FRAME_CONFINED:
    case FRAME_BROKEN:
        return worker->phase == PHASE_CONFINING;
    case FRAME_BYTECODE:
        return worker->may_send_bytecode;
    case FRAME_LOADED:
        return worker->phase == PHASE_LOADING;
    case FRAME_ACTION:
    case FRAME_MARK:
        return worker->phase == PHASE_PLAYING && this_tick;
    default:
        return worker->phase != PHASE_CONFINING && this_tick;
    }
}

static bool take_frame(Worker *worker, const Frame *frame, GError **error) {
    if (!is_expected(worker, frame))
        return dismiss_for_junk(worker, error);
    worker->may_send_bytecode = false;
    if (frame->type == FRAME_BROKEN)
        return fail_to_confine(worker, frame->note.text, error);
    if (frame->type == FRAME_CONFINED) {
        memcpy(&worker->confined, frame->payload, sizeof worker->confined);
        worker->awaited = false;
        return true;
    }
    if (frame->type == FRAME_WARNING)
        notes_take(&worker->notes, frame->note);
    else if (frame->type == FRAME_MARK)
        notes_take_mark(&worker->notes, frame_mark(frame));
    else if (frame->type != FRAME_BYTECODE)
        take_answer(worker, frame);
    else if (frame->payload_size > 0)
        keep_bytecode(worker->plan->programs[worker->side], frame);
    return true;
}

/* Handles received frames up to the bot's answer. Any later bytes stay in `received`, and are
 * decoded during the next call to the bot. */
static bool take_frames(Worker *worker, GError **error) {
    GByteArray *received = worker->channel.received;
    guint taken = 0;
    while (worker->awaited && taken < received->len) {
        Frame frame;
        Decoded decoded = frame_decode(received->data + taken, received->len - taken, &frame);
        if (decoded == DECODE_INCOMPLETE)
            break;
        if (decoded == DECODE_JUNK)
            return dismiss_for_junk(worker, error);
        if (!take_frame(worker, &frame, error))
            return false;
        taken += frame.length;
    }
    g_byte_array_remove_range(received, 0, taken);
    return true;
}

static bool listen(Worker *worker, bool polled, GError **error) {
    bool open = channel_receive(&worker->channel);
    /* Reads the bot's printed output, unless the caller has just polled the pipes and only an
     * action has arrived. In that case the caller has already collected all that was printed before
     * it. */
    if (!polled || worker->channel.received->len != sizeof(FrameHeader) + sizeof(ActionFrame))
        channel_collect_prints(&worker->channel);
    return take_frames(worker, error) && (open || !worker->awaited || bury(worker, error));
}

/* Returns true if gVisor holds too much memory, checking at most once per CLOCK_LOOK_INTERVAL.
 * worker_listen calls this too, because worker_look never runs for a bot that answers at once. */
static bool has_bloated_its_outer_sandbox(Worker *worker) {
    if (worker->meter_kind != METER_GUEST_KERNEL || !worker->meter ||
        monotonic_now() < worker->next_weighing)
        return false;
    worker->next_weighing = monotonic_now() + CLOCK_LOOK_INTERVAL;
    return meter_guest_kernel_mib(worker->meter) >
           worker->plan->rules->memory_mib + GUEST_KERNEL_MIB;
}

static bool dismiss_for_bloat(Worker *worker, GError **error) {
    return dismiss(worker, CAUSE_CRASH, "crashed: it made its sandbox run out of memory", error);
}

bool worker_listen(Worker *worker, GError **error) {
    return has_bloated_its_outer_sandbox(worker) ? dismiss_for_bloat(worker, error)
                                                 : listen(worker, true, error);
}

static bool enforce_deadline(Worker *worker, GError **error) {
    int tick_ms = worker->plan->rules->tick_ms;
    if (worker->clock.watched > STALL_MS * MILLISECOND + STALL_FACTOR * worker->deadline)
        return fail(error, FAILURE_HOST,
                    "a worker got no processor time: it was stopped, or the machine is overloaded");
    if (worker->clock.used <= worker->deadline)
        return true;
    if (worker->interrupted) {
        g_autofree char *text = notes_lateness(&worker->notes, worker->plan->rules, true);
        return dismiss(worker, CAUSE_STUCK, text, error);
    }
    worker->interrupted = true;
    worker->deadline = worker->clock.used + tick_ms * MILLISECOND;
    return launcher_send(worker->lease.launcher,
                         &(LaunchRequest){.operation = LAUNCH_INTERRUPT, .pid = worker->pid}, NULL,
                         error);
}

static void read_clock(Worker *worker, Reading *reading) {
    /* The wall clock is read before the meter, so a worker that wakes in between is charged too
     * little and never too much. */
    reading->now = monotonic_now();
    if (worker->phase == PHASE_CONFINING)
        return;
    /* A loading worker that sleeps while the host is still sending its files is not charged for the
     * wait. After loading, unsent requests mean that the bot has stopped reading, so it is
     * charged. */
    bool awaits_its_files = worker->phase == PHASE_LOADING && worker->channel.unsent->len > 0;
    meter_read(worker->meter, reading);
    reading->asleep &= !awaits_its_files;
}

bool worker_look(Worker *worker, GError **error) {
    Reading reading = {0};
    read_clock(worker, &reading);
    /* Checks for an answer before using the reading. A worker that has answered sleeps until the
     * next request, and must not be charged for that sleep. */
    if (!listen(worker, false, error))
        return false;
    if (!worker->awaited)
        return true;
    clock_look(&worker->clock, reading);
    worker->next_look = reading.now + CLAMP(worker->deadline - worker->clock.used, MILLISECOND,
                                            CLOCK_LOOK_INTERVAL);
    if (worker->phase == PHASE_CONFINING)
        return worker->clock.watched < worker->deadline ||
               fail_to_confine(worker, "it took too long", error);
    return has_bloated_its_outer_sandbox(worker) ? dismiss_for_bloat(worker, error)
                                                 : enforce_deadline(worker, error);
}

void worker_clear(Worker *worker) {
    if (!worker->lease.owner) { /* destroying an outer sandbox also ends its worker */
        if (worker->is_starting)
            await_start(worker, NULL);
        worker_end(worker, NULL);
    }
    channel_close(&worker->channel);
    lease_end(&worker->lease, worker->ended_well);
    g_free(worker->meter);
}
