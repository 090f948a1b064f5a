/* The thread that erases the bots whose authors have asked for it. */
#pragma once

#include <glib.h>

typedef struct Eraser Eraser;

Eraser *eraser_start(const char *home);
void eraser_wake(Eraser *eraser);
void eraser_join(Eraser *eraser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Eraser, eraser_join)
