#include "worker/channel.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

enum { REQUESTS = 3, ANSWERS = 4 };

void channel_open(void) {
    int empty[2];
    if (dup2(STDIN_FILENO, REQUESTS) < 0 || dup2(STDOUT_FILENO, ANSWERS) < 0 || pipe(empty) != 0 ||
        dup2(empty[0], STDIN_FILENO) < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        _exit(EXIT_PIPES_FAILED);
    /* gVisor lacks close_range, so the fallback closes descriptors one by one. It can stop at
     * `empty`, because the only others open under gVisor are the worker's original pipes. */
    if (close_range(ANSWERS + 1, ~0U, 0) != 0)
        for (int other = ANSWERS + 1; other <= empty[1]; other++)
            close(other);
}

void channel_receive(void *buffer, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(read(REQUESTS, (char *)buffer + done, size - done));
        if (count <= 0)
            _exit(EXIT_PIPES_FAILED);
        done += (size_t)count;
    }
}

void channel_send(FrameType type, const void *payload, size_t size) {
    FrameHeader header = {.type = type, .size = (uint32_t)size};
    struct iovec parts[] = {{&header, sizeof header}, {(void *)payload, size}};
    /* A pipe never splits a write as small as the header, so only the payload can be left over. */
    ssize_t count = TEMP_FAILURE_RETRY(writev(ANSWERS, parts, 2)) - (ssize_t)sizeof header;
    for (size_t done = 0; count >= 0 && (done += (size_t)count) < size;)
        count = TEMP_FAILURE_RETRY(write(ANSWERS, (const char *)payload + done, size - done));
    if (count < 0)
        _exit(EXIT_PIPES_FAILED);
}

/* Uses a single write, which is cheaper than writev. A pipe never splits a write of this size. */
void channel_send_action(const ActionFrame *action) {
    struct {
        FrameHeader header;
        ActionFrame action;
    } frame = {.header = {.type = FRAME_ACTION, .size = sizeof *action}, .action = *action};
    if (TEMP_FAILURE_RETRY(write(ANSWERS, &frame, sizeof frame)) != sizeof frame)
        _exit(EXIT_PIPES_FAILED);
}
