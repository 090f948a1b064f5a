/* The host's end of the tunnel, with the test as the guest. */
#include "microvm/tunnel.h"
#include "testing.h"

#include <glib.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { REQUESTS, ANSWERS, PRINTS, HEADER = offsetof(Packet, bytes) };

typedef struct {
    int stream[2], socket[2]; /* the first of each is the test's */
    int pipes[WORKER_PIPES];  /* the host's own ends */
    GThread *thread;
} Rig;

static void *run_host(void *data) {
    const Rig *rig = data;
    tunnel_run(TUNNEL_HOST, rig->stream[1], rig->socket[1]);
    return NULL;
}

static void send_packet(const Rig *rig, uint32_t channel, const char *text) {
    Packet packet = {channel, (uint32_t)strlen(text)};
    memcpy(packet.bytes, text, packet.size);
    for (size_t i = 0; i < HEADER + packet.size; i++) /* a stream may be cut anywhere */
        assert_int_equal(write(rig->stream[0], (char *)&packet + i, 1), 1);
}

static Packet receive_packet(const Rig *rig) {
    Packet packet = {0};
    assert_int_equal(recv(rig->stream[0], &packet, HEADER, MSG_WAITALL), HEADER);
    assert_int_equal(recv(rig->stream[0], packet.bytes, packet.size, MSG_WAITALL), packet.size);
    return packet;
}

static void assert_next(int pipe, const char *expected) {
    char text[64] = "";
    assert_true(read(pipe, text, sizeof text - 1) >= 0);
    assert_string_equal(text, expected);
}

static void start_worker(Rig *rig) {
    int given[WORKER_PIPES];
    for (int channel = 0; channel < WORKER_PIPES; channel++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        rig->pipes[channel] = ends[channel == REQUESTS];
        given[channel] = ends[channel != REQUESTS];
    }
    assert_true(launch_send_request(rig->socket[0], &(LaunchRequest){LAUNCH_START}, given));
    for (int channel = 0; channel < WORKER_PIPES; channel++)
        close(given[channel]);
    assert_int_equal(receive_packet(rig).channel, TUNNEL_CONTROL);
}

static void rig_open(Rig *rig) {
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, rig->stream), 0);
    assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, rig->socket), 0);
    rig->thread = g_thread_new("tunnel", run_host, rig);
    start_worker(rig);
}

static void rig_close(const Rig *rig) {
    close(rig->stream[0]);
    g_thread_join(rig->thread);
    close(rig->socket[0]);
    for (int channel = 0; channel < WORKER_PIPES; channel++)
        close(rig->pipes[channel]);
}

TEST(each_pipe_gets_its_own_bytes_and_its_own_end) {
    Rig rig;
    rig_open(&rig);
    assert_int_equal(write(rig.pipes[REQUESTS], "tick", 4), 4);
    Packet request = receive_packet(&rig);
    assert_int_equal(request.channel, REQUESTS);
    assert_string_equal(request.bytes, "tick");
    send_packet(&rig, PRINTS, "hello");
    send_packet(&rig, PRINTS, "");
    send_packet(&rig, ANSWERS, "idle");
    assert_next(rig.pipes[ANSWERS], "idle");
    assert_next(rig.pipes[PRINTS], "hello");
    assert_next(rig.pipes[PRINTS], "");
    rig_close(&rig);
}

TEST(what_comes_after_a_workers_end_reaches_nobody) {
    Rig rig;
    rig_open(&rig);
    assert_true(launch_send_request(rig.socket[0], &(LaunchRequest){LAUNCH_END}, NULL));
    assert_int_equal(receive_packet(&rig).channel, TUNNEL_CONTROL);
    send_packet(&rig, ANSWERS, "stale");
    Packet ended = {TUNNEL_CONTROL, sizeof(LaunchReply)};
    assert_int_equal(write(rig.stream[0], &ended, HEADER + ended.size), HEADER + ended.size);
    assert_int_equal(read(rig.socket[0], ended.bytes, sizeof ended.bytes), sizeof(LaunchReply));
    assert_next(rig.pipes[ANSWERS], "");
    start_worker(&rig);
    send_packet(&rig, ANSWERS, "fresh");
    assert_next(rig.pipes[ANSWERS], "fresh");
    rig_close(&rig);
}

TEST(a_header_that_no_guest_would_send_closes_everything) {
    static const uint32_t headers[][2] = {
        {REQUESTS, 1},           {ANSWERS, TUNNEL_MOST_BYTES + 1},
        {PRINTS, UINT32_MAX},    {TUNNEL_CONTROL, sizeof(LaunchReply) - 1},
        {TUNNEL_CONTROL + 1, 1}, {UINT32_MAX, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        Rig rig;
        rig_open(&rig);
        assert_int_equal(write(rig.stream[0], headers[i], HEADER), HEADER);
        assert_next(rig.socket[0], "");
        assert_next(rig.pipes[ANSWERS], "");
        rig_close(&rig);
    }
}
