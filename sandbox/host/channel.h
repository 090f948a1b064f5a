/* The host's end of one worker's three pipes. Nothing here ever blocks. */
#pragma once

#include "support/files.h"
#include "wire/frames.h"
#include "wire/launch.h"

typedef struct {
    Descriptor requests, answers, prints;
    Descriptor requests_reader; /* Held open, so that writing to a dead worker raises no SIGPIPE. */
    GByteArray *unsent, *received;
    GString *printed; /* What the bot printed since the caller last emptied this string. */
    gsize printed_in_all;
} Channel;

/* Creates the pipes, and stores the worker's ends in `worker_ends`. The caller must close
 * worker_ends[1] and worker_ends[2]. */
bool channel_open(Channel *channel, int worker_ends[WORKER_PIPES], GError **error);
void channel_close(Channel *channel);

/* Queues a frame's header, or bytes of its payload. */
void channel_queue_header(Channel *channel, FrameType type, gsize size);
void channel_queue_bytes(Channel *channel, const void *bytes, gsize size);
void channel_queue(Channel *channel, FrameType type, const void *payload, gsize size);

/* Writes as many queued bytes as fit in the request pipe. The rest stay queued. */
void channel_flush(Channel *channel);

/* Appends the available answer bytes to `received`. Returns false once the worker has closed its
 * end of the pipe. */
bool channel_receive(Channel *channel);

/* Appends the bot's output to `printed`. Output beyond a total of LOG_LIMIT bytes is dropped. */
void channel_collect_prints(Channel *channel);
