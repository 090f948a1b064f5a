/* JSON keys that the replay writer and the replay reader share. */
#pragma once

#include "engine/note.h"

static const char *const NOTE_KEYS[NOTE_KIND_COUNT] = {"faults", "warnings", "logs"};
