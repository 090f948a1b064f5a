/* A launcher, lent by the sandbox to one worker for one match. */
#pragma once

#include "host/launcher.h"
#include "sandbox/program.h"
#include "sandbox/sandbox.h"

typedef struct {
    Sandbox *sandbox;
    Launcher *launcher;
    char *owner;  /* for a wall: the code and memory limit that it is for */
    bool is_used; /* it is a wall in which that bot has run before */
} Loan;

/* Of the ready launcher that suits this program. End it even if this fails. */
bool loan_begin(Loan *loan, Sandbox *sandbox, const Program *program, int memory_mib,
                GError **error);

/* A wall is kept for its bot's next match only if it is `sound`, and is otherwise destroyed. */
void loan_end(Loan *loan, bool sound);

/* Those that are not lent out. */
void sandbox_destroy_walls(Sandbox *sandbox);
