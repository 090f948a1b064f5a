/* Prints text that may hold a stranger's words. */
#pragma once

#include <glib.h>
#include <stdio.h>

void print_safely(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For stderr: what the user should hear of on the way, though the command goes on. */
void notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
void warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void notify_of_each(const GPtrArray *notices);
void warn_of_each(const GPtrArray *problems);
