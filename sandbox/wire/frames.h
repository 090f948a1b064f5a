/* The binary frames between the host and one worker. Both ends come from the same build and run on
 * the same machine, so structs are sent in their in-memory layout.
 *
 *   host                     worker
 *   LIMITS            ->
 *                     <-     CONFINED, or BROKEN with the reason
 *   FILE ... LOAD     ->                                   (the worker first sees the bot here)
 *                     <-     BYTECODE, if asked for        (before any of the bot's code has run)
 *                     <-     WARNING ... then LOADED or FAULT
 *   TICK              ->
 *                     <-     WARNING or MARK ... then ACTION or FAULT
 */
#pragma once

#include "engine/mark.h"
#include "engine/match.h"

#include <stdint.h>

/* Users of this macro include signal.h themselves, because the browser build lacks that header. */
#define INTERRUPT_SIGNAL SIGUSR1

enum {
    LOG_LIMIT = 64 << 10,
    NOTE_FRAME_LIMIT = 16 << 10,
    BYTECODE_LIMIT = 4 << 20,
    EXIT_PIPES_FAILED = 120,
};

typedef enum {
    FRAME_LIMITS = 1,
    FRAME_FILE, /* Payload: the file's name, a NUL, and the file's bytes. */
    FRAME_LOAD,
    FRAME_TICK,
    FRAME_CONFINED,
    FRAME_BROKEN,
    /* A worker sends the compiled bot in this frame. The host passes it on to the same bot's later
     * workers, before LOAD. */
    FRAME_BYTECODE,
    FRAME_LOADED,
    FRAME_ACTION,
    FRAME_FAULT,
    FRAME_WARNING,
    FRAME_MARK, /* Payload: a Mark. */
} FrameType;

typedef struct {
    uint32_t type, size;
} FrameHeader;

typedef struct {
    uint64_t memory_bytes, cpu_seconds;
} LimitsFrame;

typedef struct {
    uint32_t python; /* Python's version, as in sys.hexversion. */
} ConfinedFrame;

typedef struct {
    uint64_t random_seed;
    Rules rules;
    uint32_t wants_bytecode, checks;
} LoadFrame;

typedef struct {
    State state;
    /* Set if the host accepted the previous answer. Only then does the `memory` returned with that
     * answer replace the bot's old `memory`. */
    uint32_t accepted;
} TickFrame;

typedef struct {
    int32_t tick;
    uint16_t type, has_facing;
    double dx, dy, facing_dx, facing_dy;
} ActionFrame;

/* The payload of FAULT and WARNING starts with this struct. The source location, the text and the
 * traceback follow, each ended by a NUL. */
typedef struct {
    int32_t tick;
    uint32_t cause;
} NoteFrame;
