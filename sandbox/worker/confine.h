/* How a worker confines itself before it is given a bot. */
#pragma once

#include "wire/frames.h"

typedef enum {
    BOUNDARY_NATIVE,    /* inside the fork server's jail */
    BOUNDARY_LANDLOCK,  /* on the host's own file system, so Landlock is required */
    BOUNDARY_CONTAINER, /* inside a container that a runtime made */
    BOUNDARY_GVISOR,    /* inside gVisor, under a fork server */
} Boundary;

typedef struct {
    Boundary boundary;
    int most_landlock_abi; /* lets tests behave as on an older kernel */
} Confinement;

/* Applies the rlimits, drops every capability, then applies Landlock and seccomp. */
bool confine_worker(const Confinement *confinement, const LimitsFrame *limits);
