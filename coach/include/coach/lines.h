/* Searches a bot's source text, to give a line number to a finding that comes without one, such as
 * a warning that the bot is slow. */
#pragma once

typedef struct {
    char *name, *text;
} SourceText;

/* Returns the location of the first matching line in a list of files, such as "bot.py:3", or an
 * empty string if no line matches. pattern.h describes the pattern syntax. */
char *lines_find(const SourceText *files, const char *pattern);
void source_texts_free(SourceText *files);
