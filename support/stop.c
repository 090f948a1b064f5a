#include "support/stop.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int received;

static void remember(int number) {
    received = number;
}

void stop_on_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action = {.sa_handler = remember, .sa_flags = SA_RESETHAND | SA_RESTART},
                         before;
        sigaction(numbers[i], NULL, &before);
        if (numbers[i] != SIGHUP || before.sa_handler != SIG_IGN) /* nohup ignores SIGHUP */
            sigaction(numbers[i], &action, NULL);
    }
}

bool stop_requested(void) {
    return received != 0;
}

void stop_if_requested(void) {
    if (received) {
        signal(received, SIG_DFL);
        raise(received);
    }
}

void stop_was_clean(void) {
    received = 0;
}
