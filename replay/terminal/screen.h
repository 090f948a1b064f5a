/* Takes over the terminal, and gives it back however the program ends or is suspended. */
#pragma once

#include <stdbool.h>

enum { KEY_NONE = 0, KEY_LEFT = 256, KEY_RIGHT, KEY_GONE };

void screen_enter(void);
void screen_leave(void);
void screen_size(int *columns, int *rows);

/* Waits this long at most. KEY_GONE if there is no keyboard. */
int screen_read_key(int milliseconds);
