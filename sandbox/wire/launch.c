#include "wire/launch.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int[WORKER_PIPES]))];
} Attachment;

bool launch_send_request(int socket, const LaunchRequest *request, const int *pipes) {
    struct iovec body = {(void *)request, sizeof *request};
    struct msghdr message = {.msg_iov = &body, .msg_iovlen = 1};
    Attachment attachment = {.bytes = {0}};
    if (pipes) {
        attachment.header.cmsg_len = CMSG_LEN(sizeof(int[WORKER_PIPES]));
        attachment.header.cmsg_level = SOL_SOCKET;
        attachment.header.cmsg_type = SCM_RIGHTS;
        memcpy(attachment.bytes + CMSG_LEN(0), pipes, sizeof(int[WORKER_PIPES]));
        message.msg_control = &attachment;
        message.msg_controllen = sizeof attachment;
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) == sizeof *request;
}

bool launch_receive_request(int socket, LaunchRequest *request, int pipes[WORKER_PIPES]) {
    struct iovec body = {request, sizeof *request};
    Attachment attachment = {.bytes = {0}};
    struct msghdr message = {.msg_iov = &body,
                             .msg_iovlen = 1,
                             .msg_control = &attachment,
                             .msg_controllen = sizeof attachment};
    if (TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC)) != sizeof *request)
        return false;
    memcpy(pipes, attachment.bytes + CMSG_LEN(0), sizeof(int[WORKER_PIPES]));
    return request->operation != LAUNCH_START ||
           attachment.header.cmsg_len == CMSG_LEN(sizeof(int[WORKER_PIPES]));
}

void launch_send_reply(int socket, const LaunchReply *reply) {
    /* Errors are ignored: if the host is gone, the next receive fails. */
    TEMP_FAILURE_RETRY(send(socket, reply, sizeof *reply, MSG_NOSIGNAL));
}

void launch_send_outcome(int socket, pid_t pid, const char *problem) {
    LaunchReply reply = {.pid = pid};
    snprintf(reply.problem, sizeof reply.problem, "%s", problem ? problem : "");
    launch_send_reply(socket, &reply);
}

LaunchReply launch_end_child(pid_t pid, int grace_ms) {
    LaunchReply reply = {.pid = pid};
    struct rusage usage = {0};
    for (int waited_ms = 0; wait4(pid, &reply.status, WNOHANG, &usage) == 0; waited_ms++) {
        if (waited_ms >= grace_ms) {
            reply.killed = kill(pid, SIGKILL) == 0;
            TEMP_FAILURE_RETRY(wait4(pid, &reply.status, 0, &usage));
            break;
        }
        poll(NULL, 0, 1);
    }
    /* A bot cannot send signals, so a SIGKILL that we did not send came from outside. */
    reply.lost = !reply.killed && WIFSIGNALED(reply.status) && WTERMSIG(reply.status) == SIGKILL;
    reply.peak_memory_kib = usage.ru_maxrss;
    return reply;
}
