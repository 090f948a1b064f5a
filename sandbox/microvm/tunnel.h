/* Carries a launcher's socket and one worker's pipes over a single stream of bytes.
 *
 *   keeper --socket-- host's end ==stream== guest's end --socket-- fork server
 *
 * Both ends run the same code. The bot may have forged any byte that reaches the host's end. */
#pragma once

#include "wire/launch.h"

typedef enum { TUNNEL_HOST, TUNNEL_GUEST } TunnelEnd;

enum { TUNNEL_CONTROL = WORKER_PIPES, TUNNEL_MOST_BYTES = 16 << 10 };

/* Only the first `size` bytes of `bytes` are sent. A size of 0 means that the pipe has closed. */
typedef struct {
    uint32_t channel; /* one of the worker's pipes, or TUNNEL_CONTROL */
    uint32_t size;
    char bytes[TUNNEL_MOST_BYTES];
} Packet;

/* Runs until the stream or the socket closes, or the stream delivers an invalid packet. It then
 * closes the stream, the socket and any pipes. The caller must ignore SIGPIPE. */
void tunnel_run(TunnelEnd end, int stream, int socket);
