#include "worker/problem.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static char text[400];

bool step(bool done, const char *what) {
    if (!done)
        snprintf(text, sizeof text, "cannot %s: %s", what, strerror(errno));
    return done;
}

bool problem_set(const char *what) {
    snprintf(text, sizeof text, "%s", what);
    return false;
}

const char *problem_text(void) {
    return text;
}
