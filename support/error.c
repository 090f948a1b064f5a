#include "support/error.h"

#include <errno.h>

static GQuark failure_domain(void) {
    return g_quark_from_static_string("botarena");
}

void failure_set(GError **error, Failure failure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(failure_domain(), (int)failure, format, arguments));
    va_end(arguments);
}

void failure_set_errno(GError **error, Failure failure, const char *format, ...) {
    const char *cause = g_strerror(errno);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    failure_set(error, failure, "%s: %s", what, cause);
}

Failure failure_of(const GError *error) {
    return error->domain == failure_domain() ? (Failure)error->code : FAILURE_HOST;
}
