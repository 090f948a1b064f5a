#include "microvm/tunnel.h"

#include "wire/frames.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { REQUESTS, ANSWERS, PRINTS, HEADER = offsetof(Packet, bytes) };

/* Indexes into the poll array. The pipes come first, each at its channel number. */
enum { WAIT_SOCKET = TUNNEL_CONTROL, WAIT_STREAM, WAITS };

/* Buffers only one packet in each direction, so that a slow reader makes the writer wait. */
typedef struct {
    TunnelEnd end;
    int stream, socket, pipes[WORKER_PIPES];
    Packet in, out;
    /* How many bytes of `in` have been read from the stream (including the header), and how many
     * have been written to the pipe (excluding the header). */
    size_t received, delivered;
    size_t unsent; /* Bytes of `out` that are still to be sent. */
} Tunnel;

static bool is_read_here(const Tunnel *tunnel, int channel) {
    return (channel == REQUESTS) == (tunnel->end == TUNNEL_HOST);
}

static void close_pipe(Tunnel *tunnel, int channel) {
    if (tunnel->pipes[channel] >= 0)
        close(tunnel->pipes[channel]);
    tunnel->pipes[channel] = -1;
}

/* Both ends of the tunnel close the pipes on LAUNCH_END, so that no data from one worker can reach
 * the next worker. */
static void close_pipes(Tunnel *tunnel) {
    for (int channel = 0; channel < WORKER_PIPES; channel++)
        close_pipe(tunnel, channel);
}

static void adopt_pipe(Tunnel *tunnel, int channel, int descriptor) {
    close_pipe(tunnel, channel);
    tunnel->pipes[channel] = descriptor;
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
}

static bool would_block(ssize_t count) {
    return count < 0 && (errno == EAGAIN || errno == EINTR);
}

static void queue(Tunnel *tunnel, int channel, size_t size) {
    tunnel->out.channel = (uint32_t)channel;
    tunnel->out.size = (uint32_t)size;
    tunnel->unsent = HEADER + size;
}

static bool take_from_socket(Tunnel *tunnel) {
    if (tunnel->end == TUNNEL_GUEST) {
        queue(tunnel, TUNNEL_CONTROL, sizeof(LaunchReply));
        return recv(tunnel->socket, tunnel->out.bytes, sizeof(LaunchReply), 0) ==
               sizeof(LaunchReply);
    }
    LaunchRequest request;
    int pipes[WORKER_PIPES];
    if (!launch_receive_request(tunnel->socket, &request, pipes))
        return false;
    for (int channel = 0; request.operation == LAUNCH_START && channel < WORKER_PIPES; channel++)
        adopt_pipe(tunnel, channel, pipes[channel]);
    if (request.operation == LAUNCH_END)
        close_pipes(tunnel);
    memcpy(tunnel->out.bytes, &request, sizeof request);
    queue(tunnel, TUNNEL_CONTROL, sizeof request);
    return true;
}

static void take_from_pipe(Tunnel *tunnel, int channel) {
    ssize_t count = read(tunnel->pipes[channel], tunnel->out.bytes, TUNNEL_MOST_BYTES);
    if (would_block(count))
        return;
    queue(tunnel, channel, count > 0 ? (size_t)count : 0);
    if (count <= 0)
        close_pipe(tunnel, channel);
}

/* Fills the outgoing packet from the socket or a pipe. Printed output goes before answers, because
 * the host expects to have all earlier output when an answer arrives. */
static bool take_next(Tunnel *tunnel, const struct pollfd waits[WAITS]) {
    if (waits[WAIT_SOCKET].revents)
        return take_from_socket(tunnel);
    for (int channel = PRINTS; channel >= 0 && !tunnel->unsent; channel--)
        if (is_read_here(tunnel, channel) && waits[channel].revents && tunnel->pipes[channel] >= 0)
            take_from_pipe(tunnel, channel);
    return true;
}

static bool send_some(Tunnel *tunnel) {
    const char *rest = (const char *)&tunnel->out + HEADER + tunnel->out.size - tunnel->unsent;
    ssize_t count = write(tunnel->stream, rest, tunnel->unsent);
    tunnel->unsent -= count > 0 ? (size_t)count : 0;
    return count >= 0 || would_block(count);
}

static bool has_packet(const Tunnel *tunnel) {
    return tunnel->received >= HEADER && tunnel->received == HEADER + tunnel->in.size;
}

static bool is_valid(const Tunnel *tunnel) {
    const Packet *in = &tunnel->in;
    if (in->channel == TUNNEL_CONTROL)
        return in->size ==
               (tunnel->end == TUNNEL_HOST ? sizeof(LaunchReply) : sizeof(LaunchRequest));
    return in->channel < WORKER_PIPES && !is_read_here(tunnel, (int)in->channel) &&
           in->size <= TUNNEL_MOST_BYTES;
}

static bool receive_some(Tunnel *tunnel) {
    while (!has_packet(tunnel)) {
        size_t wanted = tunnel->received < HEADER ? HEADER : HEADER + tunnel->in.size;
        ssize_t count =
            read(tunnel->stream, (char *)&tunnel->in + tunnel->received, wanted - tunnel->received);
        if (count <= 0)
            return would_block(count);
        tunnel->received += (size_t)count;
        if (tunnel->received == HEADER && !is_valid(tunnel))
            return false;
    }
    return true;
}

/* Creates a worker's pipes in the guest, with the same capacity as the host's pipes, and passes
 * them to the fork server. */
static bool start_worker(Tunnel *tunnel, const LaunchRequest *request) {
    int given[WORKER_PIPES];
    for (int channel = 0; channel < WORKER_PIPES; channel++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        adopt_pipe(tunnel, channel, ends[channel == REQUESTS]);
        given[channel] = ends[channel != REQUESTS];
    }
    fcntl(tunnel->pipes[PRINTS], F_SETPIPE_SZ, 2 * LOG_LIMIT);
    bool sent = launch_send_request(tunnel->socket, request, given);
    for (int channel = 0; channel < WORKER_PIPES; channel++)
        close(given[channel]);
    return sent;
}

static bool deliver_control(Tunnel *tunnel) {
    if (tunnel->end == TUNNEL_HOST)
        return send(tunnel->socket, tunnel->in.bytes, sizeof(LaunchReply), MSG_DONTWAIT) > 0;
    LaunchRequest request;
    memcpy(&request, tunnel->in.bytes, sizeof request);
    if (request.operation == LAUNCH_START)
        return start_worker(tunnel, &request);
    bool sent = launch_send_request(tunnel->socket, &request, NULL);
    if (request.operation == LAUNCH_END)
        close_pipes(tunnel);
    return sent;
}

/* Returns false until the pipe has taken the whole packet. Data for a closed pipe is dropped. */
static bool deliver_to_pipe(Tunnel *tunnel) {
    const Packet *in = &tunnel->in;
    ssize_t count = write(tunnel->pipes[in->channel], in->bytes + tunnel->delivered,
                          in->size - tunnel->delivered);
    if (would_block(count))
        return false;
    if (count <= 0)
        close_pipe(tunnel, (int)in->channel);
    return count <= 0 || (tunnel->delivered += (size_t)count) == in->size;
}

static bool deliver(Tunnel *tunnel) {
    bool is_control = tunnel->in.channel == TUNNEL_CONTROL;
    if (is_control || deliver_to_pipe(tunnel))
        tunnel->received = tunnel->delivered = 0;
    return !is_control || deliver_control(tunnel);
}

static void list_waits(const Tunnel *tunnel, struct pollfd waits[WAITS]) {
    for (int channel = 0; channel < WORKER_PIPES; channel++) {
        bool reads = is_read_here(tunnel, channel);
        bool wanted =
            reads ? !tunnel->unsent : has_packet(tunnel) && (int)tunnel->in.channel == channel;
        waits[channel] = (struct pollfd){.fd = wanted ? tunnel->pipes[channel] : -1,
                                         .events = reads ? POLLIN : POLLOUT,
                                         .revents = 0};
    }
    short events = (short)((has_packet(tunnel) ? 0 : POLLIN) | (tunnel->unsent ? POLLOUT : 0));
    waits[WAIT_SOCKET] =
        (struct pollfd){.fd = tunnel->unsent ? -1 : tunnel->socket, .events = POLLIN, .revents = 0};
    waits[WAIT_STREAM] =
        (struct pollfd){.fd = events ? tunnel->stream : -1, .events = events, .revents = 0};
}

static bool step(Tunnel *tunnel) {
    struct pollfd waits[WAITS];
    list_waits(tunnel, waits);
    return TEMP_FAILURE_RETRY(poll(waits, WAITS, -1)) > 0 && take_next(tunnel, waits) &&
           (!tunnel->unsent || send_some(tunnel)) &&
           (!waits[WAIT_STREAM].revents || receive_some(tunnel)) &&
           (!has_packet(tunnel) || deliver(tunnel));
}

void tunnel_run(TunnelEnd end, int stream, int socket) {
    Tunnel tunnel = {.end = end, .stream = stream, .socket = socket, .pipes = {-1, -1, -1}};
    fcntl(stream, F_SETFL, O_NONBLOCK);
    while (step(&tunnel))
        continue;
    close_pipes(&tunnel);
    close(stream);
    close(socket);
}
