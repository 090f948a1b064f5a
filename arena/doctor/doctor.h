/* Finds out, with real bots, whether a sandbox works on this machine. */
#pragma once

#include "ledger/row.h"

/* An object: `name`; `works`; `start_ms`; the probes `blocked`, `open` and `untested`; and if it
 * does not work, `problem` and `remedy`. */
json_t *doctor_examine(const char *sandbox);
