#include "host/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* The size of the pipe for the bot's printed output. It holds all that a worker's `print` can write
 * in a match, so printing never blocks when the host is busy or stopped. */
enum { PRINTS_CAPACITY = 2 * LOG_LIMIT };

static bool make_pipe(Descriptor *reader, Descriptor *writer) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *reader = ends[0];
    *writer = ends[1];
    return true;
}

bool channel_open(Channel *channel, int worker_ends[WORKER_PIPES], GError **error) {
    *channel = (Channel){.requests = -1,
                         .answers = -1,
                         .prints = -1,
                         .requests_reader = -1,
                         .unsent = g_byte_array_new(),
                         .received = g_byte_array_new(),
                         .printed = g_string_new(NULL)};
    if (!make_pipe(&channel->requests_reader, &channel->requests) ||
        !make_pipe(&channel->answers, &worker_ends[1]) ||
        !make_pipe(&channel->prints, &worker_ends[2]))
        return fail_errno(error, FAILURE_HOST, "cannot create a worker's pipes");
    worker_ends[0] = channel->requests_reader;
    fcntl(channel->requests, F_SETFL, O_NONBLOCK);
    fcntl(channel->answers, F_SETFL, O_NONBLOCK);
    fcntl(channel->prints, F_SETFL, O_NONBLOCK);
    fcntl(channel->prints, F_SETPIPE_SZ, PRINTS_CAPACITY);
    return true;
}

void channel_close(Channel *channel) {
    descriptor_close(&channel->requests);
    descriptor_close(&channel->requests_reader);
    descriptor_close(&channel->answers);
    descriptor_close(&channel->prints);
    g_byte_array_unref(channel->unsent);
    g_byte_array_unref(channel->received);
    g_string_free(channel->printed, TRUE);
}

void channel_queue_bytes(Channel *channel, const void *bytes, gsize size) {
    if (size > 0)
        g_byte_array_append(channel->unsent, bytes, (guint)size);
}

void channel_queue_header(Channel *channel, FrameType type, gsize size) {
    channel_queue_bytes(channel, &(FrameHeader){.type = type, .size = (uint32_t)size},
                        sizeof(FrameHeader));
}

void channel_queue(Channel *channel, FrameType type, const void *payload, gsize size) {
    channel_queue_header(channel, type, size);
    channel_queue_bytes(channel, payload, size);
}

void channel_flush(Channel *channel) {
    ssize_t count = write(channel->requests, channel->unsent->data, channel->unsent->len);
    if (count > 0)
        g_byte_array_remove_range(channel->unsent, 0, (guint)count);
}

bool channel_receive(Channel *channel) {
    guint8 block[1 << 16];
    ssize_t count = read(channel->answers, block, sizeof block);
    if (count > 0)
        g_byte_array_append(channel->received, block, (guint)count);
    return count != 0;
}

void channel_collect_prints(Channel *channel) {
    char block[PRINTS_CAPACITY];
    ssize_t count = channel->prints < 0 ? -1 : read(channel->prints, block, sizeof block);
    if (count == 0)
        descriptor_close(&channel->prints);
    if (count <= 0)
        return;
    if (channel->printed_in_all < LOG_LIMIT)
        g_string_append_len(channel->printed, block,
                            MIN(count, (gssize)(LOG_LIMIT - channel->printed_in_all)));
    channel->printed_in_all += (gsize)count;
}
