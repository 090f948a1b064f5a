/* Prints text that may be untrusted, with its control characters replaced. */
#pragma once

#include <glib.h>
#include <stdio.h>

void print_safely(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These print to stderr. Use them for messages that do not stop the command. */
void notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
void warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void notify_of_each(const GPtrArray *notices);
void warn_of_each(const GPtrArray *problems);
