/* This folder finds out which sandboxes work on this machine, for `botarena doctor`. In each
 * sandbox it plays a match with a probe bot (probe.py), which attempts operations that the sandbox
 * must block. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    bool works;
    gint64 start_ms;                      /* -1 if the sandbox played no match */
    GPtrArray *blocked, *open, *untested; /* the names of the probes */
    char *problem, *remedy;               /* set only if `works` is false */
} SandboxReport;

typedef struct {
    GArray *sandboxes;  /* an array of SandboxReport */
    const char *chosen; /* the sandbox that `auto` uses; NULL if `auto` fails or is not used */
    bool works;         /* whether the requested sandbox, or `auto`, works */
} Diagnosis;

/* Tests the sandbox named `choice`. For "auto", tests each one that sandbox_is_examined accepts. */
Diagnosis doctor_examine(const char *choice);
void diagnosis_clear(Diagnosis *diagnosis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagnosis, diagnosis_clear)
