/* Finds out, with real bots, which sandboxes work on this machine. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    bool works;
    gint64 start_ms;                      /* -1 if it played no match */
    GPtrArray *blocked, *open, *untested; /* the names of the probes */
    char *problem, *remedy;               /* if it does not work */
} SandboxReport;

typedef struct {
    GArray *sandboxes;  /* of SandboxReport */
    const char *chosen; /* what `auto` uses; NULL if that fails, or one sandbox was named */
    bool works;         /* whether the choice does */
} Diagnosis;

/* Examines one sandbox, or for "auto" all the standard ones. */
Diagnosis doctor_examine(const char *choice);
void diagnosis_clear(Diagnosis *diagnosis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagnosis, diagnosis_clear)
