/* The worker's end of the pipes. If a pipe fails, the worker cannot report the error, so it
 * exits. */
#pragma once

#include "wire/frames.h"

#include <stddef.h>

/* Moves the protocol to private descriptors, so that the bot's stdin is empty and its stdout joins
 * its stderr. Closes every other descriptor. */
void channel_open(void);

void channel_receive(void *buffer, size_t size);
void channel_send_action(const ActionFrame *action);
void channel_send(FrameType type, const void *payload, size_t size);
