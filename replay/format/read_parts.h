/* Turns the parsed parts of an untrusted replay into structs, checking every value. */
#pragma once

#include "replay/file.h"
#include "replay/rules_json.h"

/* Fails unless this is a replay in a format that we know. */
bool read_format(json_t *head, GError **error);

/* Reads everything except the ticks. This includes the notes from loading the bots. */
bool read_head(Replay *replay, json_t *head, GError **error);

/* Appends one tick and its notes. */
bool read_tick(Replay *replay, json_t *object, GError **error);
