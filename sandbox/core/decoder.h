/* Decodes the frames that a worker sends. The bot may have forged any byte of them. This folder
 * holds the part of the host that needs only libc, so that the host in a browser can use it too. */
#pragma once

#include "engine/note.h"
#include "wire/frames.h"

#include <stddef.h>

typedef enum { DECODE_INCOMPLETE, DECODE_FRAME, DECODE_JUNK } Decoded;

/* A decoded frame. Its pointers point into the input bytes. Its strings are NUL-terminated, but
 * their content is not checked. */
typedef struct {
    FrameType type;
    size_t length; /* The size of the whole frame, including the header. */
    const char *payload;
    size_t payload_size;
    Action action; /* For an ACTION frame: the action, already validated. */
    /* ACTION and MARK frames set only the note's tick. FAULT and WARNING frames set every field
     * except the side. A BROKEN frame sets only the text. */
    Note note;
} Frame;

/* Returns the shape that the bot drew, from a MARK frame that frame_decode has validated. */
Mark frame_mark(const Frame *frame);

/* Decodes the first frame in `bytes`. Returns DECODE_JUNK for an oversized frame as soon as its
 * header has arrived. */
Decoded frame_decode(const void *bytes, size_t size, Frame *frame);
