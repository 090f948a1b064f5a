/* The one interface to every kind of sandbox.
 *
 * A launcher is a program whose standard input is a SOCK_SEQPACKET socket to the host. It sends one
 * reply when it is ready, or cannot be, and then serves requests. When the socket closes, for
 * whatever reason, it destroys its workers and exits. It never runs a bot. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* A fork server's environment, or every worker would look up the same symbols again. */
#define BIND_NOW "LD_BIND_NOW=1"

/* The worker's standard input, output and error: requests, answers and prints. */
enum { WORKER_PIPES = 3 };

typedef enum {
    LAUNCH_START,     /* comes with the pipes; the reply has a pid, and the meter to read it with */
    LAUNCH_INTERRUPT, /* no reply */
    LAUNCH_END,       /* waits up to grace_ms, then kills; the reply says how the worker ended */
} LaunchOperation;

typedef struct {
    LaunchOperation operation;
    pid_t pid;
    int grace_ms;
    int memory_mib;
} LaunchRequest;

/* What a worker's pid is to the host's kernel, which alone is asked for a bot's time. */
typedef enum {
    METER_PROCESS,      /* the worker itself */
    METER_GUEST_KERNEL, /* gVisor's kernel, whose descendants run the guest's own code */
    METER_MACHINE,      /* a virtual machine */
} MeterKind;

/* It may come from inside an outer sandbox, so it has no type that some bytes would be no value of.
 */
typedef struct {
    pid_t pid;
    int meter;   /* a MeterKind */
    int status;  /* as from wait() */
    int killed;  /* by the launcher, at the host's request */
    int lost;    /* killed from outside, by the operator or for lack of memory */
    int is_last; /* the launcher's outer sandbox cannot serve another worker */
    int64_t peak_memory_kib;
    char problem[512]; /* empty unless it failed */
} LaunchReply;

/* `pipes` is NULL but for LAUNCH_START. */
bool launch_send_request(int socket, const LaunchRequest *request, const int *pipes);

/* False once the host is gone. The caller closes the pipes of a LAUNCH_START. */
bool launch_receive_request(int socket, LaunchRequest *request, int pipes[WORKER_PIPES]);

void launch_send_reply(int socket, const LaunchReply *reply);

/* The problem is NULL if there is none. */
void launch_send_outcome(int socket, pid_t pid, const char *problem);

/* Does what LAUNCH_END asks, to a child of this process. */
LaunchReply launch_end_child(pid_t pid, int grace_ms);
