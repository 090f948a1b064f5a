#include "support/print.h"

#include "support/text.h"

void print_safely(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(text);
    fputs(printable, stream);
}

G_GNUC_PRINTF(2, 0) static void tell(const char *level, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    print_safely(stderr, "%s: %s\n", level, text);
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

void warn_of_each(const GPtrArray *problems) {
    for (guint i = 0; i < problems->len; i++)
        warning("%s", (const char *)problems->pdata[i]);
}

void notify_of_each(const GPtrArray *notices) {
    for (guint i = 0; i < notices->len; i++)
        notice("%s", (const char *)notices->pdata[i]);
}
