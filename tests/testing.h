/* cmocka, with the headers that it needs first. */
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

#define TEST(name) static void name(void **state)

/* cmocka's own comparison rounds to float. */
#define assert_within(actual, expected, margin)                                                    \
    do {                                                                                           \
        double got = (actual), wanted = (expected);                                                \
        if (!(fabs(got - wanted) <= (margin)))                                                     \
            fail_msg("%s is %.17g, not %.17g", #actual, got, wanted);                              \
    } while (0)

#define assert_near(actual, expected) assert_within(actual, expected, 1e-11)
