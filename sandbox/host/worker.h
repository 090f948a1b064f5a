/* One worker as the host sees it: what it was asked, what it said, and the verdict on that. */
#pragma once

#include "host/channel.h"
#include "host/clock.h"
#include "host/launcher.h"
#include "host/notes.h"
#include "host/probe.h"

typedef enum { PHASE_CONFINING, PHASE_LOADING, PHASE_PLAYING } Phase;

typedef struct {
    const WorkersPlan *plan;
    int side;
    Launcher *launcher;
    pid_t pid; /* 0 once it has ended */
    ConfinedFrame confined;
    Channel channel;
    NoteTaker notes;
    Probe probe;
    Clock clock;
    Phase phase;
    bool awaited;           /* it was asked, and there is no verdict yet */
    bool may_send_bytecode; /* none of the bot can have run yet */
    bool interrupted;
    int64_t deadline; /* in the bot's own time */
    int64_t next_look;
    Decision decision;
    Usage usage;
} Worker;

/* Starts it, and asks it to confine itself. Call worker_clear even if this fails. */
bool worker_start(Worker *worker, Sandbox *sandbox, const WorkersPlan *plan, int side,
                  GError **error);
void worker_ask_to_load(Worker *worker);
void worker_ask_to_decide(Worker *worker, const View *view);

/* For an awaited worker: reads what it has sent; or checks its clock. False if the host failed. */
bool worker_listen(Worker *worker, GError **error);
bool worker_look(Worker *worker, GError **error);

bool worker_end(Worker *worker, GError **error);
void worker_clear(Worker *worker);
