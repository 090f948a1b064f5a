/* Searches a bot's Python as text, for findings that no run can place. */
#pragma once

typedef struct {
    char *name, *text;
} SourceText;

/* The first line in a list of files that matches, as "bot.py:3", or an empty string. The pattern is
 * as in pattern.h. */
char *lines_find(const SourceText *files, const char *pattern);
void source_texts_free(SourceText *files);
