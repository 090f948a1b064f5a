#include "testing.h"

#include <stdlib.h>

enum { MOST_TESTS = 200 };

static struct CMUnitTest tests[MOST_TESTS];
static size_t count;

void test_register(struct CMUnitTest test) {
    if (count == MOST_TESTS)
        abort();
    tests[count++] = test;
}

int main(void) {
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
