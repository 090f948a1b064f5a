/* The launcher of an outer sandbox: an outer sandbox with a fork server inside, for one bot's
 * matches.
 *
 *   botarena --socket-- keeper --socket--| fork server -- worker |
 *
 * It passes requests in, one worker at a time. A bot that escaped its worker would own the fork
 * server, so nothing that comes out is believed, and no answer is awaited for long. */
#pragma once

#include "support/error.h"
#include "wire/launch.h"

typedef struct {
    /* Starts the outer sandbox as a child of this process. Its fork server is to have the socket,
     * which this takes over. */
    bool (*build)(void *context, int memory_mib, int socket, pid_t *pid, GError **error);
    /* From log_new: it may say why the outer sandbox did not start. */
    int log;
    MeterKind meter;
    void *context;
} OuterPlan;

/* A small file in memory that cannot grow, for an outer sandbox's output. */
int log_new(void);

/* Serves the host on standard input until that or the outer sandbox is gone. The outer sandbox's
 * process has then ended. */
void keeper_serve(const OuterPlan *plan);
