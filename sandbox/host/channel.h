/* The host's end of one worker's three pipes. Nothing here ever blocks. */
#pragma once

#include "support/files.h"
#include "wire/frames.h"
#include "wire/launch.h"

typedef struct {
    Descriptor requests, answers, prints;
    Descriptor requests_reader; /* held open, so that writing to a dead worker raises no SIGPIPE */
    GByteArray *unsent, *received;
    GString *printed; /* since the caller last emptied it */
    gsize printed_in_all;
} Channel;

/* Gives the worker's ends, of which the caller closes the second and third. */
bool channel_open(Channel *channel, int worker_ends[WORKER_PIPES], GError **error);
void channel_close(Channel *channel);

/* Queues a frame's header, or bytes of its payload. */
void channel_queue_header(Channel *channel, FrameType type, gsize size);
void channel_queue_bytes(Channel *channel, const void *bytes, gsize size);
void channel_queue(Channel *channel, FrameType type, const void *payload, gsize size);

/* Writes as much of the queue as the pipe takes. */
void channel_flush(Channel *channel);

/* Adds to `received`. False once the worker's end is closed. */
bool channel_receive(Channel *channel);

/* Adds to `printed`, up to LOG_LIMIT in all, and drops the rest. */
void channel_collect_prints(Channel *channel);
