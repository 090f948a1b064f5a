#include "host/clock.h"

#include "testing.h"

static void look(Clock *clock, int now, int cpu, int run_delay, bool asleep) {
    clock_look(clock,
               (Reading){now * MILLISECOND, cpu * MILLISECOND, run_delay * MILLISECOND, asleep});
}

#define assert_used(clock, ms) assert_int_equal((clock).used, (ms)*MILLISECOND)

TEST(waiting_for_a_processor_is_free_even_before_the_kernel_books_it) {
    Clock clock = {0};
    clock_ask(&clock, 0);
    look(&clock, 90, 10, 0, false);
    look(&clock, 180, 20, 160, false);
    look(&clock, 185, 20, 160, true);
    assert_used(clock, 20);
    look(&clock, 190, 20, 160, true);
    assert_used(clock, 25);
}

TEST(sleep_and_cpu_add_up) {
    Clock clock = {0};
    clock_ask(&clock, 0);
    look(&clock, 60, 0, 0, true);
    clock_answer(&clock, 110 * MILLISECOND, 50 * MILLISECOND);
    assert_used(clock, 110);
}

TEST(cpu_after_an_answer_belongs_to_the_next_call) {
    Clock clock = {0};
    clock_answer(&clock, 0, 1 * MILLISECOND);
    clock_ask(&clock, 90 * MILLISECOND);
    clock_answer(&clock, 120 * MILLISECOND, 121 * MILLISECOND);
    assert_used(clock, 120);
}

TEST(a_stretch_in_which_the_host_was_stopped_is_dropped) {
    Clock clock = {0};
    clock_ask(&clock, 0);
    look(&clock, 5, 0, 0, true);
    look(&clock, 5000, 0, 0, true);
    look(&clock, 5005, 0, 0, true);
    assert_used(clock, 10);
}

TEST(quick_calls_go_unread_and_are_not_charged_to_a_later_one) {
    const int64_t limit = 100 * MILLISECOND;
    Clock clock = {0};
    clock_ask(&clock, 0);
    assert_true(clock_answer_unread(&clock, MILLISECOND, limit));
    assert_used(clock, 0);
    clock_ask(&clock, MILLISECOND);
    assert_false(clock_answer_unread(&clock, 2 * MILLISECOND, limit));
    clock_answer(&clock, 101 * MILLISECOND, 101 * MILLISECOND);
    assert_used(clock, 100);
    clock_ask(&clock, 101 * MILLISECOND);
    clock_answer(&clock, 202 * MILLISECOND, 202 * MILLISECOND);
    assert_used(clock, 101);
}
