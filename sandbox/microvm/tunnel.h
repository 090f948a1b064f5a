/* Carries a launcher's socket and one worker's pipes over a single stream of bytes.
 *
 *   keeper --socket-- host's end ==stream== guest's end --socket-- fork server
 *
 * The same code is at both ends. Any byte that reaches the host's end may be the bot's own work. */
#pragma once

#include "wire/launch.h"

typedef enum { TUNNEL_HOST, TUNNEL_GUEST } TunnelEnd;

enum { TUNNEL_CONTROL = WORKER_PIPES, TUNNEL_MOST_BYTES = 16 << 10 };

/* Only `size` of its bytes travel. With none, that pipe has closed. */
typedef struct {
    uint32_t channel; /* one of the worker's pipes, or TUNNEL_CONTROL */
    uint32_t size;
    char bytes[TUNNEL_MOST_BYTES];
} Packet;

/* Runs until either side closes, or the stream holds something that is no packet. It then closes
 * both, and any pipes. SIGPIPE must be ignored. */
void tunnel_run(TunnelEnd end, int stream, int socket);
