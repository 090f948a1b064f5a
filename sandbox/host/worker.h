/* The host's view of one worker: the pending request, the worker's answer, and the verdict on that
 * answer. This folder is the host's side of the sandbox. It starts launchers, exchanges frames with
 * workers, and enforces the bots' time limits. */
#pragma once

#include "core/notes.h"
#include "host/channel.h"
#include "host/clock.h"
#include "host/lease.h"
#include "host/meter.h"
#include "sandbox/workers.h"

typedef enum { PHASE_CONFINING, PHASE_LOADING, PHASE_PLAYING } Phase;

typedef struct {
    const WorkersPlan *plan;
    int side;
    Lease lease;
    bool is_starting; /* The launcher has not yet replied to LAUNCH_START. */
    pid_t pid;        /* 0 once the worker has ended. */
    bool spoiled_its_outer_sandbox, ended_well;
    ConfinedFrame confined;
    Channel channel;
    NoteTaker notes;
    MeterKind meter_kind;
    Meter *meter;
    Clock clock;
    Phase phase;
    bool awaited;           /* The host is waiting for the worker to answer a request. */
    bool may_send_bytecode; /* Cleared before any of the bot's code can have run. */
    bool interrupted;
    int64_t deadline; /* Measured in the bot's own time: see clock.h. */
    int64_t next_look;
    Decision decision;
    Usage usage;
    int64_t next_weighing; /* The wall-clock time of the next check of gVisor's memory. */
} Worker;

/* Asks a launcher to start the worker. Call worker_clear even if this fails. */
bool worker_start(Worker *worker, Sandbox *sandbox, const WorkersPlan *plan, int side,
                  GError **error);
bool worker_ask_to_confine(Worker *worker, GError **error);
bool worker_open_meter(Worker *worker, GError **error);
void worker_ask_to_load(Worker *worker);
void worker_ask_to_decide(Worker *worker, const State *state);

/* Call these only while `awaited` is set. worker_listen reads what the worker has sent, and
 * worker_look also checks its clock. Both return false if the host failed. */
bool worker_listen(Worker *worker, GError **error);
bool worker_look(Worker *worker, GError **error);

/* Ends the worker after a match that was played to its end. */
bool worker_finish(Worker *worker, GError **error);
void worker_clear(Worker *worker);
