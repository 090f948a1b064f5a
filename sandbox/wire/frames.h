/* The binary frames between the host and one worker. Both ends come from one build and run on one
 * machine, so structs travel as they lie in memory.
 *
 *   host                     worker
 *   LIMITS            ->
 *                     <-     CONFINED, or BROKEN with the reason
 *   FILE ... LOAD     ->                                   (only now does it see the bot)
 *                     <-     BYTECODE, if asked for        (before any of the bot has run)
 *                     <-     WARNING ... then LOADED or FAULT
 *   TICK              ->
 *                     <-     WARNING or MARK ... then ACTION or FAULT
 */
#pragma once

#include "engine/mark.h"
#include "engine/match.h"

#include <stdint.h>

#define INTERRUPT_SIGNAL SIGUSR1 /* of signal.h, which a browser lacks */

enum {
    LOG_LIMIT = 64 << 10,
    NOTE_FRAME_LIMIT = 16 << 10,
    BYTECODE_LIMIT = 4 << 20,
    EXIT_PIPES_FAILED = 120,
};

typedef enum {
    FRAME_LIMITS = 1,
    FRAME_FILE, /* a name, a NUL, the bytes */
    FRAME_LOAD,
    FRAME_TICK,
    FRAME_CONFINED,
    FRAME_BROKEN,
    FRAME_BYTECODE, /* also sent to a later worker of the same bot, before LOAD */
    FRAME_LOADED,
    FRAME_ACTION,
    FRAME_FAULT,
    FRAME_WARNING,
    FRAME_MARK, /* a Mark */
} FrameType;

typedef struct {
    uint32_t type, size;
} FrameHeader;

typedef struct {
    uint64_t memory_bytes, cpu_seconds;
} LimitsFrame;

typedef struct {
    uint32_t python; /* its version, as in sys.hexversion */
} ConfinedFrame;

typedef struct {
    uint64_t random_seed;
    Rules rules;
    uint32_t wants_bytecode, checks;
} LoadFrame;

typedef struct {
    State state;
    uint32_t accepted; /* the last answer came in time, so the memory returned with it counts */
} TickFrame;

typedef struct {
    int32_t tick;
    uint16_t type, has_facing;
    double dx, dy, facing_dx, facing_dy;
} ActionFrame;

/* FAULT and WARNING: this, then the place, the text and the traceback, each ended by a NUL. */
typedef struct {
    int32_t tick;
    uint32_t cause;
} NoteFrame;
