/* Takes over the terminal, and restores it when the program ends, crashes or is suspended. */
#pragma once

#include <stdbool.h>

enum { KEY_NONE = 0, KEY_LEFT = 256, KEY_RIGHT, KEY_GONE };

void screen_enter(void);
void screen_leave(void);
void screen_size(int *columns, int *rows);

/* Waits up to `milliseconds` for a key. Returns KEY_NONE if no key arrives, and KEY_GONE if the
 * keyboard can no longer be read. */
int screen_read_key(int milliseconds);
