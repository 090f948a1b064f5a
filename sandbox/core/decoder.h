/* Reads the frames that a worker sends. Any byte may be the bot's own work. */
#pragma once

#include "engine/note.h"
#include "wire/frames.h"

#include <stddef.h>

typedef enum { DECODE_INCOMPLETE, DECODE_FRAME, DECODE_JUNK } Decoded;

/* Its pointers point into the bytes that it was decoded from. Its strings end, but may hold
 * anything. */
typedef struct {
    FrameType type;
    size_t length; /* of the whole frame */
    const char *payload;
    size_t payload_size;
    Action action; /* valid, for ACTION */
    /* Its tick for ACTION and MARK; all but its side for FAULT and WARNING; its text for BROKEN. */
    Note note;
} Frame;

/* Of a MARK, which is valid if it was decoded. */
Mark frame_mark(const Frame *frame);

/* Decodes the first frame. A frame that is too long is junk as soon as its header is there. */
Decoded frame_decode(const void *bytes, size_t size, Frame *frame);
