/* One worker as the host sees it: what it was asked, what it said, and the verdict on that. */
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
    bool is_starting; /* its launcher has yet to reply */
    pid_t pid;        /* 0 once it has ended */
    bool spoiled_its_outer_sandbox, ended_well;
    ConfinedFrame confined;
    Channel channel;
    NoteTaker notes;
    MeterKind meter_kind;
    Meter *meter;
    Clock clock;
    Phase phase;
    bool awaited;           /* it was asked, and there is no verdict yet */
    bool may_send_bytecode; /* none of the bot can have run yet */
    bool interrupted;
    int64_t deadline; /* in the bot's own time */
    int64_t next_look;
    Decision decision;
    Usage usage;
    int64_t next_weighing; /* the wall time at which its guest kernel's memory is next read */
} Worker;

/* Asks its launcher for it. Call worker_clear even if this fails. */
bool worker_start(Worker *worker, Sandbox *sandbox, const WorkersPlan *plan, int side,
                  GError **error);
bool worker_ask_to_confine(Worker *worker, GError **error);
bool worker_open_meter(Worker *worker, GError **error);
void worker_ask_to_load(Worker *worker);
void worker_ask_to_decide(Worker *worker, const State *state);

/* For an awaited worker: reads what it has sent; or checks its clock. False if the host failed. */
bool worker_listen(Worker *worker, GError **error);
bool worker_look(Worker *worker, GError **error);

/* For a match that has been played to its end. */
bool worker_finish(Worker *worker, GError **error);
void worker_clear(Worker *worker);
