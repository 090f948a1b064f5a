/* The protocol between the host and a launcher, which is the same for every kind of sandbox. This
 * folder also holds the protocol between the host and a worker, in frames.h.
 *
 * A launcher is a program whose standard input is a SOCK_SEQPACKET socket to the host. It first
 * sends one reply to say that it is ready or has failed, and then serves requests. When the socket
 * closes for any reason, the launcher destroys its workers and exits. A launcher never runs a bot
 * itself. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* The shared library with the worker's code. It is in the same folder as botarena-worker. */
#define WORKER_LIBRARY "botarena-worker.so"

/* The worker's standard input, output and error: requests, answers and prints. */
enum { WORKER_PIPES = 3 };

typedef enum {
    LAUNCH_START,     /* Carries the worker's pipes. The reply has a pid and its MeterKind. */
    LAUNCH_INTERRUPT, /* Has no reply. */
    LAUNCH_END,       /* Waits up to grace_ms, then kills. The reply says how the worker ended. */
} LaunchOperation;

typedef struct {
    LaunchOperation operation;
    pid_t pid;
    int grace_ms;
    int memory_mib;
} LaunchRequest;

/* Says what kind of process the pid in a LAUNCH_START reply refers to. It is always a process on
 * the host, because only the host's kernel is trusted to measure a bot's time. */
typedef enum {
    METER_PROCESS,      /* the worker itself */
    METER_GUEST_KERNEL, /* gVisor's kernel, whose descendants run the guest's own code */
    METER_MACHINE,      /* a virtual machine */
} MeterKind;

/* A reply may come from inside an outer sandbox, and so may hold any bytes. It therefore has no
 * bool or enum fields, for which some bit patterns are invalid. */
typedef struct {
    pid_t pid;
    int meter;   /* a MeterKind */
    int status;  /* as from wait() */
    int killed;  /* The launcher killed the worker at the host's request. */
    int lost;    /* The worker was killed from outside, by the operator or for lack of memory. */
    int is_last; /* The launcher's outer sandbox cannot serve another worker. */
    int64_t peak_memory_kib;
    char problem[512]; /* Empty unless the request failed. */
} LaunchReply;

/* `pipes` must be NULL except for LAUNCH_START. */
bool launch_send_request(int socket, const LaunchRequest *request, const int *pipes);

/* Returns false once the host is gone. After a LAUNCH_START, the caller must close the pipes. */
bool launch_receive_request(int socket, LaunchRequest *request, int pipes[WORKER_PIPES]);

void launch_send_reply(int socket, const LaunchReply *reply);

/* Sends a reply with only a pid and an error message. `problem` is NULL on success. */
void launch_send_outcome(int socket, pid_t pid, const char *problem);

/* Waits up to grace_ms for a child process to exit, kills it if it has not, and returns how it
 * ended. */
LaunchReply launch_end_child(pid_t pid, int grace_ms);
