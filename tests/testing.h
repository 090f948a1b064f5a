/* cmocka, and tests that register themselves with the `main` in testing.c. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#ifdef fail /* the project's own, which tests do not use */
#undef fail
#endif
#include <cmocka.h>

void test_register(struct CMUnitTest test);

#define TEST_BETWEEN(name, setup, teardown)                                                        \
    static void name(void **state);                                                                \
    __attribute__((constructor)) static void register_##name(void) {                               \
        test_register((struct CMUnitTest)cmocka_unit_test_setup_teardown(name, setup, teardown));  \
    }                                                                                              \
    static void name(void **state)

#define TEST(name) TEST_BETWEEN(name, NULL, NULL)

/* cmocka's own comparison rounds to float. */
#define assert_within(actual, expected, margin)                                                    \
    do {                                                                                           \
        double got = (actual), wanted = (expected);                                                \
        if (!(fabs(got - wanted) <= (margin)))                                                     \
            fail_msg("%s is %.17g, not %.17g", #actual, got, wanted);                              \
    } while (0)

#define assert_near(actual, expected) assert_within(actual, expected, 1e-11)
