#include "host/clock.h"

#include <glib.h>

/* If two calls of clock_look are further apart than this, the host process itself is assumed to
 * have been stopped or starved of CPU time. */
#define LONGEST_GAP (CLOCK_LOOK_INTERVAL + 95 * MILLISECOND)

enum { UNREAD_SHARE = 50 };

void clock_ask(Clock *clock, int64_t now) {
    /* Reuses the previous run delay, because reading it on every tick is too slow. A stale value
     * can only make the bot's measured time shorter. */
    clock->mark =
        (Reading){.now = now, .cpu = clock->answered.cpu, .run_delay = clock->mark.run_delay};
    clock->last_look = now;
    clock->looked = false;
    clock->blocked = clock->watched = clock->used = 0;
}

int64_t clock_cpu_since_answer(const Clock *clock, int64_t cpu) {
    return MAX(cpu - clock->answered.cpu - clock->unread, 0);
}

static void charge(Clock *clock, int64_t cpu) {
    clock->used = clock_cpu_since_answer(clock, cpu) + clock->blocked;
}

void clock_look(Clock *clock, Reading reading) {
    int64_t gap = reading.now - clock->last_look;
    bool host_was_stopped = gap > LONGEST_GAP;
    const Reading *mark = &clock->mark;
    if (!host_was_stopped)
        clock->watched += gap;
    if (!host_was_stopped && reading.asleep) {
        int64_t blocked = (reading.now - mark->now) - (reading.cpu - mark->cpu) -
                          (reading.run_delay - mark->run_delay);
        clock->blocked += MAX(blocked, 0);
    }
    if (host_was_stopped || reading.asleep || !clock->looked)
        clock->mark = reading;
    clock->looked = true;
    clock->last_look = reading.now;
    charge(clock, reading.cpu);
}

bool clock_answer_unread(Clock *clock, int64_t now, int64_t limit) {
    if (clock->looked ||
        now - clock->answered.now >= MIN(limit / UNREAD_SHARE, CLOCK_LOOK_INTERVAL))
        return false;
    clock->unread = now - clock->answered.now;
    clock->unread_calls++;
    return true;
}

void clock_answer(Clock *clock, int64_t now, int64_t cpu) {
    charge(clock, cpu);
    clock->unread = clock->unread_calls = 0;
    clock->answered = (Reading){.now = now, .cpu = cpu};
}
