/* The walls that a worker puts up around itself before it is given a bot. */
#pragma once

#include "wire/frames.h"

typedef enum {
    WALLS_NATIVE,    /* inside the fork server's jail */
    WALLS_LANDLOCK,  /* on the host's own file system, so Landlock is required */
    WALLS_CONTAINER, /* inside a container that a runtime made */
    WALLS_GVISOR,    /* inside gVisor, under a fork server */
} Walls;

typedef struct {
    Walls walls;
    int most_landlock_abi; /* lets tests behave as on an older kernel */
} Confinement;

/* Applies the rlimits, drops every capability, then applies Landlock and seccomp. */
bool confine_worker(const Confinement *confinement, const LimitsFrame *limits);
