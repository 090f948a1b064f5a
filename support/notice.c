#include "support/notice.h"

#include "support/text.h"

#include <stdio.h>

G_GNUC_PRINTF(2, 0) static void tell(const char *level, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = text_printable(text);
    fprintf(stderr, "%s: %s\n", level, printable);
}

void notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell("notice", format, arguments);
    va_end(arguments);
}

void warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell("warning", format, arguments);
    va_end(arguments);
}
