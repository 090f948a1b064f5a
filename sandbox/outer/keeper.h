/* This folder holds the code shared by the launchers that run an outer sandbox (gVisor or a virtual
 * machine). Such a launcher is called a keeper. Its outer sandbox has a fork server inside, and
 * serves the matches of a single bot.
 *
 *   botarena --socket-- keeper --socket--| fork server -- worker |
 *
 * The keeper forwards the host's requests, for one worker at a time. A bot that escaped its worker
 * would control the fork server, so the keeper distrusts every reply, and never waits long for
 * one. */
#pragma once

#include "support/error.h"
#include "wire/launch.h"

typedef struct {
    /* Starts the outer sandbox as a child of this process. The callback takes ownership of
     * `socket`, and must connect it to the fork server. */
    bool (*build)(void *context, int memory_mib, int socket, pid_t *pid, GError **error);
    /* A file from log_new. It may say why the outer sandbox did not start. */
    int log;
    MeterKind meter;
    void *context;
} OuterPlan;

/* Returns a small in-memory file that cannot grow, for an outer sandbox's output. */
int log_new(void);

/* Serves the host's requests on standard input until the host or the outer sandbox is gone. On
 * return, the outer sandbox's process has ended. */
void keeper_serve(const OuterPlan *plan);
